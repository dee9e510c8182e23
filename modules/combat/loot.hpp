// What the dead leave behind.
#pragma once

#include "scene.hpp"

namespace strake::combat {

/// Nothing drops off a map. What cannot be moved stays on the corpse.
void drop_loot(const Job& job, Entity corpse, std::optional<Entity> killer);

void provide_loot(Module& module);

}  // namespace strake::combat
