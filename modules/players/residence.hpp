// With a storage module, a character is in memory only while a login needs it.
#pragma once

#include "characters.hpp"

namespace strake::players {

void provide_residence(Module& module);

/// Whether the player's character, if it has one, is live. Otherwise it is being loaded, and then
/// the login proceeds or ends.
bool fetch_character(const Job& job, Entity player);
bool awaits_character(Entity player);

/// In a job of its own, after this one's notices, and only if nothing needs it by then.
void unload_character_later(const Job& job, Entity critter);

/// At a start: puts the characters that a crash left in the world back where they were, so that
/// they can be captured. One that cannot be loaded stays on disk.
void recover_characters(Task& task, const Start& start);

}  // namespace strake::players
