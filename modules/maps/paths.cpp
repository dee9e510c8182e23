// Paths and straight lines, in terms of entities.
#include <algorithm>

#include <strake/route.hpp>
#include <strake/trace.hpp>

#include "instance.hpp"
#include "parts.hpp"

namespace strake::maps {
namespace {

/// Changes the overlay for the length of one query.
class Pretence {
public:
    explicit Pretence(Instance& instance) : instance_(instance) {}
    Pretence(const Pretence&) = delete;
    Pretence& operator=(const Pretence&) = delete;
    ~Pretence() {
        for (const Occupant* one : sealed_) remove(*one, wall);
        for (const Occupant* one : ignored_) add(*one, one->body.own);
    }

    void ignore(const Occupant& one) {
        if (!one.closes(closed_to_all)) return;
        ignored_.push_back(&one);
        remove(one, one.body.own);
    }
    /// It is no last resort.
    void seal(const Occupant& one) {
        sealed_.push_back(&one);
        add(one, wall);
    }

private:
    static constexpr Obstacle wall{closed_to_walking};

    void add(const Occupant& one, Obstacle what) {
        instance_.overlay().add(instance_.grid().geometry(), one.cell, one.body.radius, what);
    }
    void remove(const Occupant& one, Obstacle what) {
        instance_.overlay().remove(instance_.grid().geometry(), one.cell, one.body.radius, what);
    }

    Instance& instance_;
    std::vector<const Occupant*> ignored_;
    std::vector<const Occupant*> sealed_;
};

RouteOptions route_options(const PathOptions& given, std::size_t search_limit) {
    if (given.limit && *given.limit < 1) refuse("bad_argument", "'limit' must be at least 1");
    RouteOptions options{.cut = given.cut.value_or(0), .search_limit = search_limit};
    options.body.radius = given.body.value_or(given.walker ? body_of(*given.walker).radius : 0);
    if (given.limit) {
        options.search_limit = std::min(search_limit, static_cast<std::size_t>(*given.limit));
    }
    if (given.doors == true) options.last_resort = static_cast<std::uint8_t>(ObstacleKind::door);
    if (given.critters == true) {
        options.last_resort = static_cast<std::uint8_t>(ObstacleKind::critter);
    }
    return options;
}

Route search(Instance& instance, Cell from, std::span<const Cell> goals, const PathOptions& given,
             const RouteOptions& options) {
    Pretence pretence{instance};
    const Occupant* walker = given.walker ? instance.find(given.walker->id()) : nullptr;
    if (walker != nullptr) pretence.ignore(*walker);
    Route route = find_route(instance.ground(), from, goals, options);
    // Ranks let a route that may cross critters cross doors too.
    if (!route.obstruction || given.doors == true || instance.doors().empty()) return route;
    for (const Occupant* door : instance.doors()) {
        if (door != walker) pretence.seal(*door);
    }
    return find_route(instance.ground(), from, goals, options);
}

void check_found(const Grid& ground, const Route& route, Cell from, std::span<const Cell> goals,
                 const RouteOptions& options) {
    const auto closed = [&](Cell at) {
        return cat("cell ", to_text(at),
                   ground.contains(at) ? " is closed" : " is outside the map");
    };
    const bool one = goals.size() == 1;
    switch (route.status) {
        case RouteStatus::closed_start:
            refuse("no_path", closed(from));
        case RouteStatus::closed_goal:
            refuse("no_path", one ? closed(goals.front()) : "no goal is open");
        case RouteStatus::unconnected:
            refuse("no_path", "no open way leads from ", to_text(from), " to ",
                   one ? to_text(goals.front()) : "any goal");
        case RouteStatus::too_long:
            refuse("no_path", "no path was found within the ", options.search_limit,
                   " cells that the option 'limit' and the setting maps.search_limit allow");
        case RouteStatus::found:
            break;
    }
}

void add_once(std::vector<Entity>& all, Entity entity) {
    if (std::ranges::find(all, entity) == all.end()) all.push_back(entity);
}

std::vector<Entity> obstacles_on(Job& job, const Instance& instance, const Route& route,
                                 std::int32_t radius, std::optional<Entity> walker) {
    std::vector<Entity> found;
    if (!route.obstruction) return found;
    const auto collect = [&](Cell at) {
        for (const Occupant* one : instance.covering(at, radius)) {
            const Entity entity = job.entity(one->id);
            if (one->closes(closed_to_walking) && entity != walker) add_once(found, entity);
        }
    };
    for (std::size_t index = route.obstruction->index; index < route.cells.size(); ++index) {
        const Cell from = route.cells[index - 1];
        const Cell to = route.cells[index];
        if (!is_hex(instance.grid().geometry()) && from.x != to.x && from.y != to.y) {
            collect({from.x, to.y});
            collect({to.x, from.y});
        }
        collect(to);
    }
    return found;
}

Path path_to_any(std::size_t search_limit, Job& job, Entity map, Cell from,
                 std::span<const Cell> goals, const std::optional<PathOptions>& maybe) {
    const PathOptions given = maybe.value_or(PathOptions{});
    const RouteOptions options = route_options(given, search_limit);
    Instance& instance = Instance::of(job, map);
    Route route = search(instance, from, goals, given, options);
    check_found(instance.grid(), route, from, goals, options);
    std::vector<Entity> crossed =
        obstacles_on(job, instance, route, options.body.radius, given.walker);
    return {route.cost, std::move(route.cells), goals[route.goal], std::move(crossed)};
}

Line follow(Job& job, Entity map, Cell from, Cell to, std::optional<std::uint8_t> flags,
            std::optional<std::int32_t> range) {
    if (flags > closed_to_all) {
        refuse("bad_flags", "flags are a sum of 1 (walking), 2 (shots) and 4 (sight)");
    }
    if (range && *range < 0) refuse("bad_radius", "a range cannot be negative");
    Instance& instance = Instance::of(job, map);
    if (!instance.grid().contains(from)) {
        refuse("bad_cell", "cell ", to_text(from), " is outside the map");
    }
    const std::vector<const Occupant*> at_start = instance.covering(from);
    Pretence pretence{instance};
    for (const Occupant* one : at_start) pretence.ignore(*one);
    const Trace traced = strake::trace(instance.ground(), from, to,
                                       {.flags = flags.value_or(closed_to_shots), .range = range});

    Line line{{traced.cells.begin() + 1, traced.cells.end()}, traced.hit, {}};
    const auto collect = [&](Cell at) {
        for (const Occupant* one : instance.covering(at)) {
            if (std::ranges::count(at_start, one) == 0)
                add_once(line.entities, job.entity(one->id));
        }
    };
    for (const Cell at : line.cells) collect(at);
    if (traced.hit) collect(*traced.hit);
    return line;
}

}  // namespace

void provide_paths(Module& module) {
    const auto limit = static_cast<std::size_t>(
        module.setting("search_limit", default_search_limit, 1, max_grid_cells));
    module.provide(find_nearest, std::bind_front(path_to_any, limit));
    module.provide(find_path, [limit](Job& job, Entity map, Cell from, Cell to,
                                      const std::optional<PathOptions>& options) {
        return path_to_any(limit, job, map, from, {&to, 1}, options);
    });
    module.provide(trace, follow);
}

}  // namespace strake::maps
