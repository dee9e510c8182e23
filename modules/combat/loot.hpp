// What the dead leave behind.
#pragma once

#include "scene.hpp"

namespace strake::combat {

/// Of one line of a loot table, if its item does not stack.
inline constexpr std::int64_t max_dropped_singles = 100;

/// Nothing drops off a map. What cannot be moved stays on the corpse.
void drop_loot(const Job& job, Entity corpse, std::optional<Entity> killer);

void provide_loot(Module& module);

}  // namespace strake::combat
