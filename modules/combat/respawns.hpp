// Where a dead critter waits, and where and with what it returns.
#pragma once

#include "scene.hpp"

namespace strake::combat {

/// Notes its place, unless it has a home or no health.
void remember_home(Entity critter);
/// Only for a new critter: what it holds later may be a player's, which each respawn would copy.
void remember_kit(Entity critter);

/// Takes a corpse off its map until it respawns. It stays the same entity, so that it keeps its
/// map file's values and whatever refers to it.
void bury(const Job& job, Entity corpse);
/// Does nothing unless it is buried.
void unbury(const Job& job, Entity critter);

void provide_respawns(Module& module);

}  // namespace strake::combat
