// Jump point search: A* that follows only routes with their diagonal steps first, and so stops only
// where a wall ends. It needs no table but the walls, so an overlay costs it little.
#include <algorithm>
#include <bit>

#include "search.hpp"
#include "walls.hpp"

namespace strake::lattice {
namespace {

/// A scan pauses after so many words, so that a short search on open ground reads little of it.
constexpr std::int32_t words_per_scan = 8;

/// The cells as rows, or with `Turned` as columns.
template <bool Turned>
class Lines {
public:
    explicit Lines(const Search& search)
        : search_(&search),
          walls_(Turned ? Walls::columns_of(search.grid()) : Walls::rows_of(search.grid())),
          start_(turn(search.footing().from())) {
        const detail::OverlayChanges* changes = detail::changes_of(search.footing().ground());
        if (changes != nullptr && !changes->cells.empty()) {
            marks_ = Turned ? &changes->columns : &changes->rows;
        }
    }

    /// Between a cell and its place (x) on a line (y), either way.
    static Cell turn(Cell cell) { return Turned ? Cell{cell.y, cell.x} : cell; }

    /// The next cell beyond `from` at which a search must stop, unless a wall comes first.
    std::optional<Cell> jump(Cell from, std::int32_t way) const {
        const Cell at = turn(from);
        Stop stop = way > 0 ? scan<true>(at) : scan<false>(at);
        const Goals& goals = search_->goals();
        for (const Cell cell : goals.cells) {
            const Cell goal = turn(cell);
            if (std::abs(goal.y - at.y) > goals.cut) continue;
            const std::int32_t steps = ((goal.x - at.x) * way) - goals.cut;
            if (steps > 0 && steps < stop.steps) stop = {steps, true};
        }
        if (!stop.open) return std::nullopt;
        return turn({at.x + (stop.steps * way), at.y});
    }

    bool is_open(Cell cell) const {
        const Cell at = turn(cell);
        return search_->grid().contains(cell) && ((word(at.y, at.x >> 6) >> (at.x & 63)) & 1U) == 0;
    }

private:
    struct Stop {
        std::int32_t steps;
        bool open;
    };

    /// Finds the first cell that is closed, or beside which a wall has just ended.
    template <bool Forward>
    Stop scan(Cell at) const {
        const auto ahead = [](std::uint64_t bits, int by) {
            return Forward ? bits << by : bits >> by;
        };
        const auto behind = [](std::uint64_t bits) { return Forward ? bits >> 63 : bits << 63; };
        const std::int32_t last = Forward ? walls_.length() >> 6 : 0;
        std::uint64_t wanted =
            ahead(ahead(~std::uint64_t{0}, Forward ? at.x & 63 : 63 - (at.x & 63)), 1);
        std::uint64_t before = 0;
        std::uint64_t after = 0;
        for (std::int32_t index = at.x >> 6, count = 1;; index += Forward ? 1 : -1, ++count) {
            const std::uint64_t closed = word(at.y, index);
            const std::uint64_t left = word(at.y - 1, index);
            const std::uint64_t right = word(at.y + 1, index);
            const std::uint64_t ends = (~left & (ahead(left, 1) | behind(before))) |
                                       (~right & (ahead(right, 1) | behind(after)));
            const std::uint64_t pause = count == words_per_scan ? ahead(~std::uint64_t{0}, 63) : 0;
            if (const std::uint64_t stops = (closed | ends | pause) & wanted; stops != 0) {
                const int bit = Forward ? std::countr_zero(stops) : 63 - std::countl_zero(stops);
                const std::int32_t place = (index * 64) + bit;
                return {std::abs(place - at.x),
                        ((closed >> bit) & 1U) == 0 && place < walls_.length()};
            }
            if (index == last) return {Forward ? walls_.length() - at.x : at.x + 1, false};
            wanted = ~std::uint64_t{0};
            before = left;
            after = right;
        }
    }

    [[gnu::always_inline]] std::uint64_t word(std::int32_t line, std::int32_t index) const {
        const std::uint64_t walls = walls_.word(line, index);
        if (marks_ == nullptr) return walls;
        const Marks::Word marks = marks_->word(line, index);
        return marks.changed == 0 ? walls : with_changes(walls, marks, line, index);
    }

    [[gnu::noinline]] std::uint64_t with_changes(std::uint64_t walls, Marks::Word marks,
                                                 std::int32_t line, std::int32_t index) const {
        // An overlay may reach beyond the grid, where it opens nothing.
        const Cell first{index * 64, line};
        if (!search_->grid().contains(turn(first))) return walls;
        const std::int32_t cells = walls_.length() - first.x;
        const std::uint64_t inside =
            cells < 64 ? (std::uint64_t{1} << cells) - 1 : ~std::uint64_t{0};
        walls = (walls & ~(marks.opened & inside)) | marks.closed;
        for (std::uint64_t rest = search_->rank() != 0 ? marks.closed : 0; rest != 0;
             rest &= rest - 1) {
            const int bit = std::countr_zero(rest);
            if (search_->fits(turn({first.x + bit, line}))) walls &= ~(std::uint64_t{1} << bit);
        }
        // So that ties fall alike whether or not the overlay has the walker in it.
        if (start_.y == line && start_.x >> 6 == index)
            walls &= ~(std::uint64_t{1} << (start_.x & 63));
        return walls;
    }

    const Search* search_;
    Walls walls_;
    const Marks* marks_ = nullptr;
    Cell start_;
};

class Jumps {
public:
    explicit Jumps(Search& search)
        : search_(search), rows_(search), columns_(search), frontier_(search.goals()) {}

    Route run() {
        frontier_.start_at(search_.footing().from());
        while (const std::optional<Reached> at = frontier_.take()) {
            if (at->total == at->cost) return {.cells = frontier_.cells_to(at->cell)};
            if (!search_.spend()) break;
            expand(*at);
            ++expanded_;
            if (search_.has_stopped()) break;
        }
        return {search_.failure()};
    }

private:
    void expand(const Reached& at) {
        if (at.cell == at.parent) {
            for (const Axial step : square_steps) {
                go(at, static_cast<std::int32_t>(step.q), static_cast<std::int32_t>(step.r));
            }
            return;
        }
        const auto [x, y] = last_step(at.parent, at.cell);
        go(at, x, y);
        if (x != 0 && y != 0) {
            go(at, x, 0);
            go(at, 0, y);
            return;
        }
        for (const std::int32_t side : {-1, 1}) {
            const Cell aside{y * side, x * side};
            if (rows_.is_open({at.cell.x - x + aside.x, at.cell.y - y + aside.y})) continue;
            if (!rows_.is_open({at.cell.x + aside.x, at.cell.y + aside.y})) continue;
            go(at, aside.x, aside.y);
            go(at, x + aside.x, y + aside.y);
        }
    }

    void go(const Reached& from, std::int32_t x, std::int32_t y) {
        if (x != 0 && y != 0) {
            go_diagonally(from, x, y);
        } else {
            offer(from, x != 0 ? rows_.jump(from.cell, x) : columns_.jump(from.cell, y));
        }
    }

    /// What the scans to either side find is offered as a successor of `from` itself.
    void go_diagonally(const Reached& from, std::int32_t x, std::int32_t y) {
        // It pauses where it has strayed so far that it may never be needed. A search that has met
        // little in its way strays little.
        const Cost horizon = from.total + std::min(from.total / 8, expanded_ * straight_cost);
        Cost cost = from.cost;
        for (Cell at = from.cell;
             rows_.is_open({at.x + x, at.y}) && rows_.is_open({at.x, at.y + y});) {
            at = {at.x + x, at.y + y};
            if (!rows_.is_open(at)) return;
            cost += diagonal_cost;
            const Cost left = search_.goals().estimate(at);
            if (left == 0 || cost + left > horizon) {
                offer(from, at);
                return;
            }
            if (!search_.spend()) return;
            offer(from, rows_.jump(at, x));
            offer(from, columns_.jump(at, y));
        }
    }

    void offer(const Reached& from, std::optional<Cell> to) {
        if (!to) return;
        const Cost more = octile_cost(std::abs(to->x - from.cell.x), std::abs(to->y - from.cell.y));
        frontier_.offer(*to, from.cost + more, from.cell);
    }

    Search& search_;
    Lines<false> rows_;
    Lines<true> columns_;
    Frontier frontier_;
    std::int64_t expanded_ = 0;
};

}  // namespace

Route search_by_jumps(Search& search) {
    return Jumps{search}.run();
}

}  // namespace strake::lattice
