// Requests for a new walk, and the checks that they pass.
#pragma once

#include "walking.hpp"

namespace strake::critters {

/// A plan from `here` to a place at most `max_steps` steps away, if the game allows that walk.
std::optional<WalkPlan> plan_short_walk(Job& job, Entity critter, const Pose& here, Cell to,
                                        Offset end, std::size_t max_steps);

void provide_routes(Module& module);

}  // namespace strake::critters
