#include "search.hpp"

#include <algorithm>
#include <utility>

namespace strake::lattice {
namespace {

/// Whether `b` goes first: the cheaper, or of two equals the one nearer the goal.
constexpr auto goes_later = [](const auto& a, const auto& b) {
    if (a.total != b.total) return a.total > b.total;
    return a.cost != b.cost ? a.cost < b.cost : a.cell > b.cell;
};

}  // namespace

Frontier::Frontier(const Goals& goals, Cell start) : goals_(&goals), slots_(32) {
    heap_.reserve(64);
    offer(start, 0, start);
}

Frontier::Slot& Frontier::slot_for(std::uint32_t key) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = ((key * std::uint64_t{0x9E3779B97F4A7C15}) >> 40U) & mask;
    while (slots_[at].page && slots_[at].key != key) at = (at + 1) & mask;
    return slots_[at];
}

void Frontier::grow() {
    std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(slots_.size() * 4));
    for (Slot& slot : old) {
        if (slot.page) slot_for(slot.key) = std::move(slot);
    }
}

Frontier::Visit& Frontier::visit(Cell cell) {
    constexpr std::uint32_t within = (1U << page_bits) - 1;
    const auto x = static_cast<std::uint32_t>(cell.x);
    const auto y = static_cast<std::uint32_t>(cell.y);
    const std::uint32_t key = ((y >> page_bits) << 16U) | (x >> page_bits);
    Slot* slot = &slot_for(key);
    if (!slot->page) {
        if (++pages_ * 2 > slots_.size()) grow();
        slot = &slot_for(key);
        *slot = {key, std::make_unique<Page>()};
    }
    return (*slot->page)[((y & within) << page_bits) | (x & within)];
}

void Frontier::offer(Cell cell, Cost cost, Cell parent) {
    Visit& known = visit(cell);
    if (cost >= known.cost) return;
    known = {cost, parent};
    heap_.push_back({cost + goals_->estimate(cell), cost, cell});
    std::push_heap(heap_.begin(), heap_.end(), goes_later);
}

std::optional<Reached> Frontier::take() {
    while (!heap_.empty()) {
        std::pop_heap(heap_.begin(), heap_.end(), goes_later);
        const Candidate best = heap_.back();
        heap_.pop_back();
        const Visit& known = visit(best.cell);
        if (known.cost == best.cost) return Reached{best.cell, best.cost, known.parent};
    }
    return std::nullopt;
}

std::vector<Cell> Frontier::cells_to(Cell end) {
    std::vector<Cell> cells{end};
    for (Cell at = end, parent = visit(end).parent; parent != at; parent = visit(at).parent) {
        while (at != parent) {
            at.x += std::clamp(parent.x - at.x, -1, 1);
            at.y += std::clamp(parent.y - at.y, -1, 1);
            cells.push_back(at);
        }
    }
    std::ranges::reverse(cells);
    return cells;
}

Route search_by_steps(const Search& search) {
    const Geometry geometry = search.goals.geometry;
    const Direction count = direction_count(geometry);
    Frontier frontier{search.goals, search.footing.from()};
    std::size_t work = 0;
    while (const std::optional<Reached> at = frontier.take()) {
        if (search.goals.estimate(at->cell) == 0) return {.cells = frontier.cells_to(at->cell)};
        if (++work > search.limit) return {RouteStatus::too_long};
        const Axial here = to_axial(geometry, at->cell);
        std::array<Cell, square_steps.size()> next{};
        std::array<bool, square_steps.size()> open{};
        for (Direction way = 0; way < count; ++way) {
            next[way] = to_cell(geometry, here + step_of(geometry, way));
            open[way] = search.footing.fits(next[way], search.rank);
        }
        for (Direction way = 0; way < count; ++way) {
            if (!open[way]) continue;
            if (!is_diagonal(geometry, way)) {
                frontier.offer(next[way], at->cost + straight_cost, at->cell);
            } else if (open[way - 1U] && open[(way + 1U) % count]) {
                frontier.offer(next[way], at->cost + diagonal_cost, at->cell);
            }
        }
    }
    return {RouteStatus::unconnected};
}

}  // namespace strake::lattice
