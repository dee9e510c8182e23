// Characters, whether they are in memory or not. With a storage module, a character is on disk
// while it has no player: players/offline.hpp reaches it there.
#pragma once

#include <strake/api/operators.hpp>
#include <strake/task.hpp>

namespace strake::players {

/// With all that it holds. Its login, if any, ends with `character_gone`, and the next one makes a
/// new character. It does nothing if there is no such entity, and refuses another kind of entity
/// with `not_character`. One that is on disk goes a moment later, once it has been loaded.
inline constexpr Operation<void(Id)> erase{
    "players.delete", {{"character"}, "Destroy a character, loaded or not", Callers::modules}};
/// The same for the console and for tasks, also by its player's name. It waits, and refuses if the
/// load fails.
inline constexpr TaskOperation<void(operators::Who)> await_erase{erase.name,
                                                                 {{"character"}, erase.about.help}};

}  // namespace strake::players
