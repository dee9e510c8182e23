#include "frontier.hpp"

#include <utility>

namespace strake::lattice {
namespace {

/// Whether `b` goes first: the cheaper, or of two equals the one nearer the goal.
constexpr auto goes_later = [](const auto& a, const auto& b) {
    if (a.total != b.total) return a.total > b.total;
    return a.cost != b.cost ? a.cost < b.cost : a.cell > b.cell;
};

}  // namespace

Frontier::Frontier(const Goals& goals) : goals_(&goals) {
    constexpr std::size_t first_size = 64;
    slots_.resize(first_size);
    heap_.reserve(first_size);
}

Frontier::Page* Frontier::add_page(std::uint32_t key) {
    if (pages_ * 2 == slots_.size()) {
        std::pmr::vector<Slot> other(slots_.size() * 4, &memory_);
        slots_.swap(other);
        for (const Slot slot : other) {
            if (slot.page != nullptr) slot_for(slot.key) = slot;
        }
    }
    Page* page = std::pmr::polymorphic_allocator<>{&memory_}.new_object<Page>();
    ++pages_;
    slot_for(key) = {key, page};
    return page;
}

void Frontier::offer(Cell cell, Cost cost, Cell parent) {
    Visit& known = visit(cell);
    if (cost >= known.cost) return;
    known = {cost, parent};
    heap_.push_back({cost + goals_->estimate(cell), cost, cell});
    std::ranges::push_heap(heap_, goes_later);
}

std::optional<Reached> Frontier::take() {
    while (!heap_.empty()) {
        std::ranges::pop_heap(heap_, goes_later);
        const Candidate best = heap_.back();
        heap_.pop_back();
        const Visit& known = visit(best.cell);
        if (known.cost == best.cost) return Reached{best.cell, best.cost, best.total, known.parent};
    }
    return std::nullopt;
}

std::vector<Cell> Frontier::cells_to(Cell end) {
    std::vector<Cell> cells;
    cells.reserve(static_cast<std::size_t>(visit(end).cost / straight_cost) + 1);
    cells.push_back(end);
    for (Cell at = end, parent = visit(end).parent; parent != at; parent = visit(at).parent) {
        while (at != parent) {
            const Cell step = last_step(parent, at);
            at = {at.x - step.x, at.y - step.y};
            cells.push_back(at);
        }
    }
    std::ranges::reverse(cells);
    return cells;
}

}  // namespace strake::lattice
