// Whether a critter can act, and whether it is on the move.
#pragma once

#include <strake/api/critters/standing.hpp>

namespace strake::critters {

/// Alive and conscious.
inline bool is_able(Entity critter) {
    return critter.get(condition) == Condition::alive;
}

/// Also while its carrier walks. The plan is not decoded.
inline bool is_walking(Entity critter) {
    return !critter.get(plan.name).is_nil();
}

/// Ends its own walk, if it has one. Overdue steps are taken first, and their triggers may do
/// anything.
inline void halt(const Job& job, Entity critter) {
    if (is_walking(critter)) job.call(stop, critter);
}

}  // namespace strake::critters
