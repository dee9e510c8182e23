// The parts of A* that do not depend on how a cell's successors are found.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <memory_resource>
#include <optional>
#include <vector>

#include "axial.hpp"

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

/// Of the way between two cells that takes its diagonal steps first.
inline Cell last_step(Cell from, Cell to) {
    const std::int32_t across = std::abs(to.x - from.x);
    const std::int32_t down = std::abs(to.y - from.y);
    return {across >= down ? std::clamp(to.x - from.x, -1, 1) : 0,
            down >= across ? std::clamp(to.y - from.y, -1, 1) : 0};
}

/// Where a route may end: within `cut` steps of one of `cells`, which are inside the map.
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

struct Reached {
    Cell cell;
    Cost cost = 0;
    /// With the estimate of the rest.
    Cost total = 0;
    /// Diagonal steps and then straight ones lead from it. A start is its own parent.
    Cell parent;
};

/// The open and closed sets, for cells inside the map. Memory is taken as cells are touched.
class Frontier {
public:
    explicit Frontier(const Goals& goals);

    void start_at(Cell cell) { offer(cell, 0, cell); }
    void offer(Cell cell, Cost cost, Cell parent);
    /// The most promising cell that has not been taken. Ties never depend on the standard library.
    std::optional<Reached> take();
    /// Every cell from the start to one that was taken.
    std::vector<Cell> cells_to(Cell end);

    /// Remembers what `fits(cell)` says, which for a large body is slow.
    template <class Fits>
    bool is_open(Cell cell, Fits fits) {
        Visit& known = visit(cell);
        if (known.cost == endless_cost && !fits(cell)) known.cost = closed;
        return known.cost != closed;
    }

private:
    static constexpr Cost closed = -1;
    struct Visit {
        Cost cost = endless_cost;
        Cell parent;
    };
    struct Candidate {
        Cost total;
        Cost cost;
        Cell cell;
    };
    static constexpr unsigned page_bits = 2;
    using Page = std::array<Visit, std::size_t{1} << (2 * page_bits)>;
    struct Slot {
        std::uint32_t key = 0;
        Page* page = nullptr;
    };

    Visit& visit(Cell cell) {
        constexpr std::uint32_t within = (1U << page_bits) - 1;
        const auto x = static_cast<std::uint32_t>(cell.x);
        const auto y = static_cast<std::uint32_t>(cell.y);
        const std::uint32_t key = ((y >> page_bits) << 16U) | (x >> page_bits);
        Page* page = slot_for(key).page;
        if (page == nullptr) page = add_page(key);
        return (*page)[((y & within) << page_bits) | (x & within)];
    }
    Slot& slot_for(std::uint32_t key) {
        const std::size_t mask = slots_.size() - 1;
        std::size_t at = ((key * std::uint64_t{0x9E3779B97F4A7C15}) >> 40U) & mask;
        while (slots_[at].page != nullptr && slots_[at].key != key) at = (at + 1) & mask;
        return slots_[at];
    }
    Page* add_page(std::uint32_t key);

    const Goals* goals_;
    /// Most searches are short, and allocate nothing.
    std::array<std::byte, 16384> first_memory_;
    std::pmr::monotonic_buffer_resource memory_{first_memory_.data(), first_memory_.size()};
    /// Open addressing; at most half full.
    std::pmr::vector<Slot> slots_{&memory_};
    std::size_t pages_ = 0;
    std::pmr::vector<Candidate> heap_{&memory_};
};

}  // namespace strake::lattice
