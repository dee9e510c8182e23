// A* with the octile heuristic.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>
#include <numbers>
#include <queue>
#include <unordered_map>

#include <strake/grid.hpp>

#include "directions.hpp"

namespace strake {
namespace {

/// Whole numbers make equal routes tie exactly, so that open ground is crossed without spreading.
using Cost = std::int64_t;
constexpr Cost straight_cost = 1'000'000'000'000;
constexpr Cost diagonal_cost = 1'414'213'562'373;

Cost estimate(Cell from, Cell to) {
    const Cost across = std::abs(from.x - to.x);
    const Cost down = std::abs(from.y - to.y);
    return (std::min(across, down) * diagonal_cost) + (std::abs(across - down) * straight_cost);
}

struct Visit {
    Cost cost = std::numeric_limits<Cost>::max();
    /// The direction of the step that led here.
    std::uint8_t arrival = 0;
};

/// A Visit for every cell, in square pages that are made when first touched.
class Visits {
public:
    Visit& operator[](Cell cell) {
        const auto x = static_cast<std::uint32_t>(cell.x);
        const auto y = static_cast<std::uint32_t>(cell.y);
        const std::uint32_t key = ((y / side) * max_grid_side) + (x / side);
        if (key != last_key_) {
            last_page_ = &pages_[key];
            last_key_ = key;
        }
        return (*last_page_)[((y % side) * side) + (x % side)];
    }

private:
    static constexpr std::uint32_t side = 16;
    using Page = std::array<Visit, std::size_t{side} * side>;

    std::unordered_map<std::uint32_t, Page> pages_;
    std::uint32_t last_key_ = 0;
    Page* last_page_ = &pages_[0];
};

struct Candidate {
    Cost total;
    Cost so_far;
    Cell cell;

    /// Whether `other` goes first: the cheaper, or of two equals the one nearer the goal.
    bool operator<(const Candidate& other) const {
        return total != other.total ? total > other.total : so_far < other.so_far;
    }
};

class Search {
public:
    Search(const Grid& grid, Cell from, Cell to) : grid_(grid), from_(from), to_(to) {
        offer(from, 0, 0);
    }

    Route run(std::size_t limit) {
        std::size_t expanded = 0;
        while (!frontier_.empty()) {
            const Candidate best = frontier_.top();
            frontier_.pop();
            if (best.cell == to_) return trace_back();
            if (best.so_far > visits_[best.cell].cost) continue;
            if (++expanded > limit) return {RouteStatus::too_long};
            expand(best);
        }
        return {RouteStatus::unconnected};
    }

private:
    void expand(const Candidate& at) {
        std::array<bool, directions.size()> open{};
        for (std::size_t way = 0; way < open.size(); ++way) {
            open[way] = grid_.is_open(neighbour(at.cell, way));
        }
        for (std::size_t way = 0; way < open.size(); ++way) {
            if (!open[way]) continue;
            if (!is_diagonal(way)) {
                offer(neighbour(at.cell, way), at.so_far + straight_cost, way);
            } else if (open[way - 1] && open[(way + 1) % open.size()]) {
                offer(neighbour(at.cell, way), at.so_far + diagonal_cost, way);
            }
        }
    }

    void offer(Cell cell, Cost cost, std::size_t arrival) {
        Visit& visit = visits_[cell];
        if (cost >= visit.cost) return;
        visit = {cost, static_cast<std::uint8_t>(arrival)};
        frontier_.push({cost + estimate(cell, to_), cost, cell});
    }

    Route trace_back() {
        Route route{.cells = {to_}};
        while (route.cells.back() != from_) {
            const std::size_t arrival = visits_[route.cells.back()].arrival;
            route.cost += is_diagonal(arrival) ? std::numbers::sqrt2 : 1.0;
            route.cells.push_back(neighbour(route.cells.back(), opposite(arrival)));
        }
        std::ranges::reverse(route.cells);
        return route;
    }

    Grid grid_;
    Cell from_;
    Cell to_;
    Visits visits_;
    std::priority_queue<Candidate> frontier_;
};

}  // namespace

Route find_route(const Grid& grid, Cell from, Cell to, std::size_t search_limit) {
    if (!grid.is_open(from)) return {RouteStatus::closed_start};
    if (!grid.is_open(to)) return {RouteStatus::closed_goal};
    if (grid.region(from) != grid.region(to)) return {RouteStatus::unconnected};
    return Search{grid, from, to}.run(search_limit);
}

}  // namespace strake
