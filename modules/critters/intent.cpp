// A report never moves a critter for free. The difference is walked, step by step. If it is small
// it is walked at once, and the time is taken from the next walk.
#include "intent.hpp"

#include <algorithm>
#include <stdexcept>

#include <strake/api/maps.hpp>

#include "riders.hpp"
#include "routes.hpp"

namespace strake::critters {
namespace {

/// A reported stop this close to the route, in steps, is on it.
constexpr double on_route = 0.05;
/// How many steps from the critter one may be that is not.
constexpr std::size_t max_correction = 2;

struct CatchUp {
    Millis cap;
    Millis slack;

    /// The latest moment of its walk to which a report may bring a critter.
    Millis horizon(Job& job, Entity critter) const {
        return job.now() + std::clamp(critter.get(round_trip) / 2, Millis{0}, cap) + slack;
    }
};

void check_facing(std::int32_t degrees) {
    if (degrees < 0 || degrees > facing.bounds.high) {
        refuse("bad_facing", "a facing is from 0 to 359 degrees, not ", degrees);
    }
}

std::int32_t granted_facing(Job& job, Entity critter, std::int32_t wanted) {
    return ((job.raise(may_face, critter, wanted) % 360) + 360) % 360;
}

/// A veto of the facing does not keep the critter from stopping.
std::optional<std::int32_t> facing_for_stop(Job& job, Entity critter,
                                            std::optional<std::int32_t> wanted) {
    if (!wanted) return std::nullopt;
    check_facing(*wanted);
    try {
        return granted_facing(job, critter, *wanted);
    } catch (const std::runtime_error&) {
        return std::nullopt;
    }
}

/// The cell in which the place lies, unless that is closed: then the reported one.
Pose normalised(Job& job, Entity critter, Geometry geometry, const Pose& reported) {
    const Point point = point_of(geometry, reported.cell, reported.offset);
    const Cell nearest = cell_at(geometry, point);
    const std::optional<Entity> map = critter.holder();
    if (map && job.call(maps::can_stand, *map, nearest, critter)) {
        return {nearest, goal_offset(offset_from(geometry, nearest, point)), reported.facing};
    }
    return {reported.cell, goal_offset(reported.offset), reported.facing};
}

bool reconcile_stop(Job& job, Entity critter, const Walk& under_way, const Pose& reported,
                    Millis horizon) {
    const WalkPlan& route = under_way.plan;
    const Pose here = pose_in(critter, under_way);
    const WalkPlan::Passing passing =
        route.nearest(point_of(route.geometry, reported.cell, reported.offset));
    std::optional<WalkPlan> rest;
    if (passing.distance <= on_route) {
        const Pose there = route.pose_at(passing.time);
        const Millis done = under_way.time + std::chrono::abs(passing.time - under_way.time);
        if (there.cell == here.cell && done <= horizon) {
            spend_until(job, critter, done);
            end_walk(job, critter, {there.cell, there.offset, reported.facing}, Ending::stopped);
            return true;
        }
        rest = route.part(under_way.time, passing.time);
        rest->start = free_time(job, critter);
    } else {
        const Pose there = normalised(job, critter, route.geometry, reported);
        rest = plan_short_walk(job, critter, here, there.cell, there.offset, max_correction);
    }
    if (!rest) return false;
    rest->facing = reported.facing;
    begin_walk(job, critter, *rest, Ending::stopped);
    if (const Millis end = rest->end(); end <= horizon) hurry_until(job, critter, *rest, end);
    return true;
}

bool stop_walk(Job& job, Entity critter, std::optional<Cell> at, Offset reported_offset,
               std::optional<std::int32_t> wanted_facing, const CatchUp& catch_up) {
    const std::optional<std::int32_t> turned = facing_for_stop(job, critter, wanted_facing);
    const std::optional<Walk> under_way = current_walk(job, critter);
    if (!critter.exists() || is_rider(critter) || !critter.get(maps::cell)) return false;
    Pose here = pose_in(critter, under_way);
    here.facing = turned.value_or(here.facing);
    if (!under_way) {
        update(critter, facing, here.facing);
        align_riders(critter);
        return !at || (at == here.cell && reported_offset == here.offset);
    }
    if (at && reconcile_stop(job, critter, *under_way, {*at, reported_offset, here.facing},
                             catch_up.horizon(job, critter))) {
        return true;
    }
    end_walk(job, critter, here, Ending::stopped);
    return !at;
}

bool finish_walk(Job& job, Entity critter, Cell at, const CatchUp& catch_up) {
    if (const std::optional<Walk> under_way = current_walk(job, critter)) {
        const Millis end = under_way->plan.end();
        if (under_way->plan.destination() != at || end > catch_up.horizon(job, critter)) {
            return false;
        }
        hurry_until(job, critter, under_way->plan, end);
    }
    return critter.exists() && critter.get(maps::cell) == at;
}

void turn(Job& job, Actor critter, std::int32_t wanted) {
    check_facing(wanted);
    const std::int32_t degrees = granted_facing(job, critter.expect(type), wanted);
    if (std::optional<WalkPlan> route = critter.get(plan)) {
        route->facing = degrees;
        update(critter, plan, route);
    } else {
        update(critter, facing, degrees);
    }
    align_riders(critter);
}

}  // namespace

void provide_intent(Module& module) {
    const CatchUp catch_up{Millis{module.setting("max_catch_up_ms", 200, 0, 2000)},
                           Millis{module.setting("catch_up_slack_ms", 50, 0, 1000)}};
    module.declare(type, round_trip);
    module.declare(may_face);
    module.provide(face, turn);
    module.provide(stop, [catch_up](Job& job, Actor critter, std::optional<Cell> at,
                                    std::optional<Offset> reported_offset,
                                    std::optional<std::int32_t> degrees) {
        return stop_walk(job, critter.expect(type), at, reported_offset.value_or(Offset{}), degrees,
                         catch_up);
    });
    module.provide(arrive, [catch_up](Job& job, Actor critter, Cell at) {
        return finish_walk(job, critter.expect(type), at, catch_up);
    });
}

}  // namespace strake::critters
