#include "routes.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include <strake/api/maps.hpp>
#include <strake/api/maps/spot.hpp>

#include "riders.hpp"

namespace strake::critters {
namespace {

/// How many cells the search for a short walk may expand.
constexpr std::int64_t short_search_limit = 64;

/// A critter that has been asked to walk, with its overdue steps taken.
struct Departure {
    Entity critter;
    Entity map;
    std::optional<Walk> old;
    Pose here;
};

/// Nothing if one of those steps took it off the map that the request was about.
std::optional<Departure> prepare(Job& job, Entity critter) {
    const std::optional<Entity> map = critter.expect(type).holder();
    if (!map || !critter.get(maps::cell)) {
        refuse("not_on_map", "critter ", critter.id(), " does not stand on a map");
    }
    std::optional<Walk> old = current_walk(job, critter);
    if (!critter.exists() || critter.holder() != map) return std::nullopt;
    const Pose here = pose_in(critter, old);
    return Departure{critter, *map, std::move(old), here};
}

Outcome stay(Job& job, const Departure& from, Outcome why) {
    if (from.old) end_walk(job, from.critter, from.here, Ending::refused);
    return why;
}

bool is_allowed(Job& job, Entity critter, Cell to) {
    try {
        job.raise(may_walk, critter, to);
        return true;
    } catch (const std::runtime_error&) {
        return false;
    }
}

/// Empty if there is none.
std::vector<Cell> search(Job& job, Entity map, Cell from, const std::vector<Cell>& goals,
                         const maps::PathOptions& options) {
    try {
        maps::Path path = goals.size() == 1
                              ? job.call(maps::find_path, map, from, goals.front(), options)
                              : job.call(maps::find_nearest, map, from, goals, options);
        if (path.cells.size() > max_walk_steps + 1) return {};
        return std::move(path.cells);
    } catch (const Refusal& cause) {
        if (cause.code() != "no_path") throw;
        return {};
    }
}

/// `cells` start with the critter's own.
Outcome set_off(Job& job, const Departure& from, Millis step_time, const std::vector<Cell>& cells,
                std::optional<Offset> end) {
    if (cells.empty()) return stay(job, from, Outcome::no_path);
    if (cells.size() == 1 && end.value_or(from.here.offset) == from.here.offset) {
        return stay(job, from, Outcome::there);
    }
    begin_walk(job, from.critter,
               WalkPlan::along(cells, free_time(job, from.critter), step_time,
                               maps::geometry_of(job, from.map), from.here.offset,
                               end.value_or(Offset{})));
    job.raise(started, from.critter, from.old.has_value());
    return Outcome::walking;
}

/// Asking again for the same goal then sends nothing, and cannot waver between equal routes.
bool serves_already(Job& job, const Departure& from, Millis step_time, Cell to, Offset end) {
    if (!from.old) return false;
    const WalkPlan& route = from.old->plan;
    if (route.step_time != step_time || route.to != end || route.facing ||
        route.destination() != to) {
        return false;
    }
    for (WalkCursor at{route}; !at.at_end();) {
        at = at.next();
        if (at.time() > from.old->time &&
            !job.call(maps::can_stand, from.map, at.cell(), from.critter)) {
            return false;
        }
    }
    return true;
}

/// What every request goes through; `go(departure, step_time)` does the rest.
template <class Go>
Outcome request(Job& job, Entity critter, Go go) {
    const std::optional<Departure> from = prepare(job, critter);
    if (!from) return Outcome::no_path;
    if (is_rider(critter)) return Outcome::carried;
    const std::optional<Millis> step_time = step_time_of(job, critter);
    return step_time ? go(*from, *step_time) : stay(job, *from, Outcome::no_speed);
}

bool walk_to(Job& job, Actor critter, Cell to, std::optional<Offset> end,
             std::optional<std::int64_t> known_resets) {
    if (end) end = goal_offset(*end);
    if (known_resets) {
        // An overdue step may be the one that teleports it.
        current_walk(job, critter.expect(type));
        if (!critter.exists() || critter.get(resets) != known_resets) return false;
    }
    const Outcome outcome = request(job, critter, [&](const Departure& from, Millis step_time) {
        if (!is_allowed(job, critter, to)) return stay(job, from, Outcome::vetoed);
        if (serves_already(job, from, step_time, to, end.value_or(Offset{}))) {
            return Outcome::walking;
        }
        const std::vector<Cell> cells =
            to == from.here.cell ? std::vector{to}
                                 : search(job, from.map, from.here.cell, {to}, {.walker = critter});
        return set_off(job, from, step_time, cells, end);
    });
    return outcome == Outcome::walking || outcome == Outcome::there;
}

Outcome walk_along(Job& job, const Departure& from, Millis step_time,
                   const std::vector<Cell>& cells) {
    if (!cells.empty() && !is_allowed(job, from.critter, cells.back())) {
        return stay(job, from, Outcome::vetoed);
    }
    return set_off(job, from, step_time, cells, std::nullopt);
}

Outcome approach_goals(Job& job, Entity critter, const std::vector<Cell>& goals,
                       std::optional<std::int32_t> cut) {
    return request(job, critter, [&](const Departure& from, Millis step_time) {
        if (goals.empty()) return stay(job, from, Outcome::no_path);
        return walk_along(
            job, from, step_time,
            search(job, from.map, from.here.cell, goals, {.walker = critter, .cut = cut}));
    });
}

Outcome follow_path(Job& job, Entity critter, std::vector<Cell> cells) {
    std::vector<Cell> sorted = cells;
    std::ranges::sort(sorted);
    if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end()) {
        refuse("bad_walk", "the path comes to ", to_text(*twice), " twice; walk it in parts");
    }
    if (cells.empty() || critter.get(maps::cell) != cells.front()) {
        refuse("bad_walk", "a path must start with the cell on which the critter stands");
    }
    return request(job, critter, [&](const Departure& from, Millis step_time) {
        // Overdue steps may have taken it on since the caller looked.
        cells.erase(cells.begin(), std::ranges::find(cells, from.here.cell));
        return walk_along(job, from, step_time, cells);
    });
}

void change_speed(Job& job, Entity critter, double wanted) {
    if (!std::isfinite(wanted) || wanted < speed.bounds.low || wanted > speed.bounds.high) {
        refuse("bad_speed", "a speed is from 0 to ", speed.bounds.high, " cells a second");
    }
    const std::optional<Walk> under_way = current_walk(job, critter.expect(type));
    if (!critter.exists()) return;
    critter.set(speed, wanted);
    if (under_way) change_pace(job, critter, *under_way);
}

}  // namespace

std::optional<WalkPlan> plan_short_walk(Job& job, Entity critter, const Pose& here, Cell to,
                                        Offset end, std::size_t max_steps) {
    const std::optional<Entity> map = critter.holder();
    const std::optional<Millis> step_time = step_time_of(job, critter);
    if (!map || !step_time || !is_allowed(job, critter, to)) return std::nullopt;
    const std::vector<Cell> cells =
        search(job, *map, here.cell, {to}, {.walker = critter, .limit = short_search_limit});
    if (cells.empty() || cells.size() > max_steps + 1) return std::nullopt;
    return WalkPlan::along(cells, free_time(job, critter), *step_time, maps::geometry_of(job, *map),
                           here.offset, end);
}

void provide_routes(Module& module) {
    module.declare(may_walk);
    module.declare(started);
    module.provide(walk, walk_to);
    module.provide(approach, approach_goals);
    module.provide(follow, follow_path);
    module.provide(set_speed, change_speed);
}

}  // namespace strake::critters
