// A walk is a plan, written once for clients to follow, and a timer that keeps `maps::cell` in step
// with it.
#pragma once

#include <optional>

#include <strake/api/critters.hpp>
#include <strake/module.hpp>

namespace strake::critters {

inline constexpr Operation<void(Entity)> advance{"critters.advance"};

/// A walk of a critter's own, with `maps::cell` as the plan has it at `time`.
struct Walk {
    WalkPlan plan;
    Millis time;
};

/// Takes the steps that are overdue, which may end the walk, or move or destroy the critter. A
/// trigger that calls this amid a step finds the walker on the edge of the cell just entered.
std::optional<Walk> current_walk(Job& job, Entity critter);

/// Where it stands on its map, given what `current_walk` has just returned.
Pose pose_in(Entity critter, const std::optional<Walk>& under_way);

/// The earliest time at which it may move: later than now if it was let ahead of the clock.
Millis free_time(Job& job, Entity critter);
/// Makes the next walk wait until `time`, so that no stretch of time is walked twice.
void spend_until(Job& job, Entity critter, Millis time);

/// Replaces any walk. `ending` is what `stopped` will say at its end.
void begin_walk(Job& job, Entity critter, const WalkPlan& route, Ending ending = Ending::arrived);
/// The same route at the critter's present speed. It ends if there is none.
void change_pace(Job& job, Entity critter, const Walk& under_way);
/// Takes at once the steps up to `time`, which may lie ahead.
void hurry_until(Job& job, Entity critter, const WalkPlan& route, Millis time);

/// Leaves it standing as `at` says, if that is in its cell, and else at the centre.
void end_walk(Job& job, Entity critter, const Pose& at, Ending why);
/// Ends any walk of its own without taking another step.
void abandon_walk(Job& job, Entity critter, Ending why);

/// What the game's `pace` makes of its speed; nothing if it cannot walk.
std::optional<Millis> step_time_of(Job& job, Entity critter);

/// Writes only what differs, since each write may be sent.
template <class T>
void update(Entity entity, const Property<T>& property, const detail::Exactly<T>& value) {
    if (entity.get(property) != value) entity.set(property, value);
}

void provide_walking(Module& module);

}  // namespace strake::critters
