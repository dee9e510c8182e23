// Cheapest routes. Link strake::geometry.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <strake/ground.hpp>

namespace strake {

inline constexpr std::size_t default_search_limit = 500'000;
inline constexpr std::size_t max_goals = 1024;

struct RouteOptions {
    /// The route ends at a cell within so many steps of a goal, walls ignored, so the goal itself
    /// may be closed. From 0 to `max_radius`.
    std::int32_t cut = 0;
    Body body{};
    /// The highest rank of obstacle that the route may lead through. A rank is tried only if a
    /// search with the lower ones finds nothing within the limit.
    std::uint8_t last_resort = 0;
    /// The bound on work, in cells searched, for each rank that is tried.
    std::size_t search_limit = default_search_limit;
};

enum class RouteStatus : std::uint8_t {
    found,
    /// The start is outside the map or in static terrain. An obstacle there can be walked out of.
    closed_start,
    /// The body fits at no cell where the route might end.
    closed_goal,
    unconnected,
    too_long
};

/// The first last resort on a route.
struct Obstruction {
    /// The step to `cells[index]` is the first that cannot be taken now.
    std::size_t index = 0;
    /// Where the obstacle is: under the body after that step, or beside it if it is diagonal.
    Cell cell;
    std::uint8_t rank = 0;
    bool operator==(const Obstruction&) const = default;
};

struct Route {
    RouteStatus status = RouteStatus::found;
    double cost = 0;
    /// From the start to the end, both included. Empty unless found.
    std::vector<Cell> cells{};
    /// Which goal it leads to.
    std::size_t goal = 0;
    std::optional<Obstruction> obstruction{};
};

/// A cheapest route to whichever goal is cheapest to reach. The same ground and arguments give the
/// same route on every machine. Time and memory follow the cells searched, not the size of the map.
/// Refuses with `bad_radius` or `too_many_goals`.
Route find_route(const Ground& ground, Cell from, std::span<const Cell> goals,
                 const RouteOptions& options = {});
Route find_route(const Ground& ground, Cell from, Cell to, const RouteOptions& options = {});

}  // namespace strake
