// Characters, whether they are in memory or not. With a storage module, a character is on disk
// while it has no player: `storage::load` it before looking at it, and `storage::unload` it after.
#pragma once

#include <strake/task.hpp>

namespace strake::players {

/// With all that it holds. Its login, if any, ends with `character_gone`, and the next one makes a
/// new character. It does nothing if there is no such entity, and refuses another kind of entity
/// with `not_character`. One that is on disk goes a moment later, once it has been loaded.
inline constexpr Operation<void(Id)> erase{
    "players.delete", {{"character"}, "Destroy a character, loaded or not", Callers::modules}};
/// The same for the console and for tasks. It waits, and refuses if the load fails.
inline constexpr TaskOperation<void(Id)> await_erase{erase.name, {{"character"}, erase.about.help}};

}  // namespace strake::players
