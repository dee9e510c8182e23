// The parts of A* that do not depend on how a cell's successors are found.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <strake/route.hpp>

#include "axial.hpp"
#include "changes.hpp"

namespace strake::lattice {

/// Whole numbers make equal routes tie exactly, on every machine. The ratio is a convergent of √2,
/// close enough to order any two routes on the largest grid as their true costs do.
using Cost = std::int64_t;
inline constexpr Cost straight_cost = 93'222'358;
inline constexpr Cost diagonal_cost = 131'836'323;
inline constexpr Cost endless_cost = std::numeric_limits<Cost>::max();

inline Cost octile_cost(std::int64_t across, std::int64_t down) {
    return (std::min(across, down) * diagonal_cost) + (std::abs(across - down) * straight_cost);
}

/// Where a route may end: within `cut` steps of one of `cells`.
struct Goals {
    Geometry geometry = Geometry::square;
    std::vector<Cell> cells;
    std::int32_t cut = 0;

    /// The cost to the nearest end on open ground, so 0 only at an end.
    Cost estimate(Cell from) const {
        Cost least = endless_cost;
        for (const Cell goal : cells) least = std::min(least, estimate(from, goal));
        return least;
    }
    Cost estimate(Cell from, Cell goal) const {
        const auto beyond = [&](std::int64_t steps) {
            return std::max<std::int64_t>(std::abs(steps) - cut, 0);
        };
        if (!is_hex(geometry)) return octile_cost(beyond(from.x - goal.x), beyond(from.y - goal.y));
        return straight_cost *
               beyond(length_of(geometry, to_axial(geometry, from) - to_axial(geometry, goal)));
    }
};

/// A cell whose cheapest cost is known.
struct Reached {
    Cell cell;
    Cost cost = 0;
    /// In a straight line from it. The start is its own parent.
    Cell parent;
};

/// The open and closed sets. Memory is taken in pages, as cells are touched.
class Frontier {
public:
    Frontier(const Goals& goals, Cell start);

    /// Whether `offer` would take this.
    bool improves(Cell cell, Cost cost) { return cost < visit(cell).cost; }
    void offer(Cell cell, Cost cost, Cell parent);
    /// The most promising cell that has not been taken. Ties never depend on the standard library.
    std::optional<Reached> take();
    /// Every cell from the start to one that was taken.
    std::vector<Cell> cells_to(Cell end);

private:
    struct Visit {
        Cost cost = endless_cost;
        Cell parent;
    };
    struct Candidate {
        Cost total;
        Cost cost;
        Cell cell;
    };
    static constexpr unsigned page_bits = 3;
    using Page = std::array<Visit, std::size_t{1} << (2 * page_bits)>;
    struct Slot {
        std::uint32_t key = 0;
        std::unique_ptr<Page> page;
    };

    Visit& visit(Cell cell);
    Slot& slot_for(std::uint32_t key);
    void grow();

    const Goals* goals_;
    /// Open addressing; at most half full.
    std::vector<Slot> slots_;
    std::size_t pages_ = 0;
    std::vector<Candidate> heap_;
};

/// One search, with obstacles up to `rank` taken as open.
struct Search {
    const Footing& footing;
    const Goals& goals;
    std::uint8_t rank = 0;
    std::size_t limit = 0;
};

/// Both fill in only `status` and `cells`.
Route search_by_steps(const Search& search);
/// For a body of one cell on squares.
Route search_by_jumps(const Search& search);

}  // namespace strake::lattice
