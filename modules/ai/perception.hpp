// What an NPC makes out. It asks when it thinks, so unlike a watcher it costs nothing when others
// step.
#pragma once

#include <vector>

#include "npc.hpp"

namespace strake::ai {

/// Whether a line came as far as `to`. What is on that cell is not in its way.
bool is_clear(const maps::Line& line, Cell to);

/// Within its sight, in a line of sight, and not concealed from it.
bool can_see(const Npc& npc, Entity other);

struct Neighbour {
    Entity critter;
    Cell cell;
    std::int64_t steps = 0;
};
/// The other critters within `radius` that are not dead, seen or not, nearest first.
std::vector<Neighbour> neighbours(const Npc& npc, std::int32_t radius);

}  // namespace strake::ai
