// Decides which searches a query needs, and describes the route that one finds.
#include <algorithm>
#include <numbers>
#include <utility>

#include <strake/route.hpp>

#include "search.hpp"

namespace strake {
namespace {

using lattice::Footing;

double cost_along(Geometry geometry, std::span<const Cell> cells) {
    std::size_t diagonals = 0;
    for (std::size_t at = 1; at < cells.size() && !is_hex(geometry); ++at) {
        if (cells[at].x != cells[at - 1].x && cells[at].y != cells[at - 1].y) ++diagonals;
    }
    return static_cast<double>(cells.size() - 1 - diagonals) +
           (static_cast<double>(diagonals) * std::numbers::sqrt2);
}

std::optional<Obstruction> first_obstruction(const Footing& footing, std::span<const Cell> cells) {
    for (std::size_t at = 1; at < cells.size(); ++at) {
        if (const auto cell = footing.blocker(cells[at - 1], cells[at], 0)) {
            return Obstruction{at, *cell, footing.level(*cell)};
        }
    }
    return std::nullopt;
}

Route route_at_rank(const Footing& footing, std::span<const Cell> cells,
                    const RouteOptions& options, std::uint8_t rank) {
    const Grid& grid = footing.ground().grid();
    lattice::Goals goals{grid.geometry(), {cells.begin(), cells.end()}, options.cut};
    Route route = lattice::Search{footing, std::move(goals), rank, options.search_limit}.run();
    if (route.status != RouteStatus::found) return route;
    route.cost = cost_along(grid.geometry(), route.cells);
    const auto is_reached = [&](Cell goal) {
        return grid.contains(goal) && grid.distance(route.cells.back(), goal) <= options.cut;
    };
    route.goal = static_cast<std::size_t>(std::ranges::find_if(cells, is_reached) - cells.begin());
    if (rank != 0) route.obstruction = first_obstruction(footing, route.cells);
    return route;
}

}  // namespace

Route find_route(const Ground& ground, Cell from, std::span<const Cell> goals,
                 const RouteOptions& options) {
    lattice::check_radius("a route's cut", options.cut, max_radius);
    if (goals.size() > max_goals) {
        refuse("too_many_goals", "a route may have up to ", max_goals, " goals, not ",
               goals.size());
    }
    const Footing footing{ground, options.body, from};
    if ((ground.static_flags(from) & closed_to_walking) != 0) return {RouteStatus::closed_start};
    Route route = route_at_rank(footing, goals, options, 0);
    const detail::OverlayChanges* changes = detail::changes_of(ground);
    const std::uint8_t last = changes != nullptr ? std::min(options.last_resort, max_rank) : 0;
    for (std::uint8_t rank = 1; rank <= last && route.status != RouteStatus::found; ++rank) {
        if (changes->levels[rank - 1U] != 0) route = route_at_rank(footing, goals, options, rank);
    }
    return route;
}

Route find_route(const Ground& ground, Cell from, Cell to, const RouteOptions& options) {
    return find_route(ground, from, std::span{&to, 1}, options);
}

}  // namespace strake
