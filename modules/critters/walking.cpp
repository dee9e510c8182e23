#include "walking.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include <strake/api/maps.hpp>

#include "recovery.hpp"
#include "riders.hpp"

namespace strake::critters {
namespace {

/// The `speed` from which the plan was made.
constexpr Property<double> planned_speed{"critters.planned_speed", Audience::server, Storage::lazy,
                                         0, content::forbidden};
constexpr Property<Ending> planned_ending{"critters.planned_ending", Audience::server,
                                          Storage::lazy, Ending::arrived, content::forbidden};
constexpr Property<Millis> busy_until{
    "critters.busy_until", Audience::server, Storage::none, {}, content::forbidden};

/// The most that falling back from a closed cell delays the next walk.
constexpr Millis max_recoil{1000};

/// No plan visits a cell twice, so the cell says how far the walk has come, and a step need not
/// write that down.
std::optional<WalkCursor> progress_of(Entity critter, const WalkPlan& route) {
    const std::optional<Cell> here = critter.get(maps::cell);
    WalkCursor at{route};
    while (at.cell() != here) {
        if (at.at_end()) return std::nullopt;
        at = at.next();
    }
    return at;
}

/// A step that is refused or faults counts as blocked: failing the timer's job would use the timer
/// up and leave the plan.
bool try_step(Job& job, Entity critter, Cell to) {
    try {
        return job.call(maps::step, critter, to);
    } catch (const std::runtime_error& cause) {
        job.host().warn("critter ", critter.id(), " cannot step to ", to_text(to), ": ",
                        cause.what());
        return false;
    }
}

/// It falls back to its cell's centre, and that takes time like any other movement.
void stop_short(Job& job, Entity critter, const WalkPlan& route, const WalkCursor& closed) {
    const Pose edge = route.pose_at(closed.time() - Millis{1});
    WalkPlan back = route;
    back.steps.clear();
    back.start = closed.time();
    back.from = edge.offset;
    back.to = {};
    spend_until(job, critter, std::min(back.end(), back.start + max_recoil));
    end_walk(job, critter, {edge.cell, {}, edge.facing}, Ending::blocked);
}

/// While its steps are being taken a walk has no timer, so one that has is a trigger's new walk.
bool was_interrupted(Job& job, Entity critter) {
    return !critter.exists() || critter.get(plan.name).is_nil() || is_rider(critter) ||
           job.due(critter, advance.name);
}

void wait_until(Job& job, Entity critter, Millis time) {
    job.schedule({.delay = time - job.now(), .storage = Storage::lazy}, advance, critter);
}

/// The critter has no timer, and gets one if the walk goes on.
void take_steps(Job& job, Entity critter, const WalkPlan& route, Millis until) {
    std::optional<WalkCursor> at = progress_of(critter, route);
    if (!at) {
        abandon_walk(job, critter, Ending::blocked);
        return;
    }
    while (!at->at_end()) {
        const WalkCursor next = at->next();
        if (next.time() > until) {
            wait_until(job, critter, next.time());
            return;
        }
        if (!try_step(job, critter, next.cell())) {
            stop_short(job, critter, route, next);
            return;
        }
        job.raise(stepped, critter, at->cell(), next.cell());
        if (was_interrupted(job, critter)) return;
        bring_riders(job, critter);
        at = next;
    }
    if (const Millis end = route.end(); end > until) {
        wait_until(job, critter, end);
    } else {
        // A trigger may have given the plan a facing.
        end_walk(job, critter, critter.get(plan).value_or(route).pose_at(end),
                 critter.get(planned_ending));
    }
}

void advance_walk(Job& job, Entity critter) {
    const std::optional<WalkPlan> route = critter.get(plan);
    if (!route) return;
    take_steps(job, critter, *route, job.now());
    if (!critter.exists() || critter.get(speed) == critter.get(planned_speed)) return;
    if (const std::optional<Walk> under_way = current_walk(job, critter)) {
        change_pace(job, critter, *under_way);
    }
}

Pose pose_now(Job& job, Entity critter) {
    if (!critter.expect(type).get(maps::cell)) {
        refuse("not_on_map", "critter ", critter.id(), " does not stand on a map");
    }
    const std::optional<WalkPlan> route = critter.get(plan);
    return route ? route->pose_at(job.now()) : pose_in(critter, std::nullopt);
}

}  // namespace

std::optional<Walk> current_walk(Job& job, Entity critter) {
    if (is_rider(critter)) return std::nullopt;
    std::optional<WalkPlan> route = critter.get(plan);
    if (!route) return std::nullopt;
    const std::optional<Millis> due = job.due(critter, advance.name);
    if (!due) {
        const Millis entered = progress_of(critter, *route).value_or(WalkCursor{*route}).time();
        return Walk{std::move(*route), entered};
    }
    if (*due <= job.now()) {
        hurry_until(job, critter, *route, job.now());
        route = critter.exists() && !is_rider(critter) ? critter.get(plan) : std::nullopt;
        if (!route) return std::nullopt;
    }
    const Millis time = std::max(free_time(job, critter), route->start);
    return Walk{std::move(*route), time};
}

Pose pose_in(Entity critter, const std::optional<Walk>& under_way) {
    const Cell here = critter.get(maps::cell).value_or(Cell{});
    if (!under_way) return {here, critter.get(offset), critter.get(facing)};
    const Pose planned = under_way->plan.pose_at(under_way->time);
    return {here, planned.cell == here ? planned.offset : Offset{}, planned.facing};
}

Millis free_time(Job& job, Entity critter) {
    return std::max(job.now(), critter.get(busy_until));
}

void spend_until(Job& job, Entity critter, Millis time) {
    if (time > free_time(job, critter)) critter.set(busy_until, time);
}

void begin_walk(Job& job, Entity critter, const WalkPlan& route, Ending ending) {
    critter.set(plan, route);
    update(critter, planned_speed, critter.get(speed));
    update(critter, planned_ending, ending);
    const WalkCursor first{route};
    const Millis end = route.end();
    wait_until(job, critter, first.at_end() ? end : first.next().time());
    guard_walk(job, critter, end);
    bring_riders(job, critter);
    align_riders(critter);
}

void change_pace(Job& job, Entity critter, const Walk& under_way) {
    const std::optional<Millis> step_time = step_time_of(job, critter);
    if (!step_time) {
        end_walk(job, critter, pose_in(critter, under_way), Ending::stopped);
    } else if (*step_time == under_way.plan.step_time) {
        update(critter, planned_speed, critter.get(speed));
    } else {
        WalkPlan rest = under_way.plan.part(under_way.time, Millis::max());
        rest.start = free_time(job, critter);
        rest.step_time = *step_time;
        begin_walk(job, critter, rest, critter.get(planned_ending));
    }
}

void hurry_until(Job& job, Entity critter, const WalkPlan& route, Millis time) {
    spend_until(job, critter, time);
    job.cancel(critter, advance.name);
    take_steps(job, critter, route, time);
}

void end_walk(Job& job, Entity critter, const Pose& at, Ending why) {
    const std::optional<Cell> here = critter.get(maps::cell);
    critter.reset(plan);
    job.cancel(critter, advance.name);
    unguard_walk(job, critter);
    update(critter, maps::position, here);
    update(critter, offset, at.cell == here ? at.offset : Offset{});
    update(critter, facing, at.facing);
    job.raise(stopped, critter, why);
    // A transfer takes the riders along by itself.
    if (why != Ending::transferred) bring_riders(job, critter);
    align_riders(critter);
}

void abandon_walk(Job& job, Entity critter, Ending why) {
    const std::optional<WalkPlan> route = critter.get(plan);
    if (!route || is_rider(critter)) return;
    const Pose at = route->pose_at(job.now());
    end_walk(job, critter, {at.cell, {}, at.facing}, why);
}

std::optional<Millis> step_time_of(Job& job, Entity critter) {
    try {
        return step_time_at(job.raise(pace, critter, critter.get(speed)));
    } catch (const std::runtime_error&) {
        return std::nullopt;
    }
}

void provide_walking(Module& module) {
    module.declare(type, speed, plan, offset, facing, planned_speed, planned_ending, busy_until);
    module.declare(pace);
    module.declare(stepped);
    module.declare(stopped);
    module.provide(advance, advance_walk);
    module.provide(pose, pose_now);
}

}  // namespace strake::critters
