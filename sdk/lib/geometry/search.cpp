#include "search.hpp"

#include <algorithm>
#include <utility>

namespace strake::lattice {
namespace {

/// A cell counts once more for so many goals, since each is measured from it.
constexpr std::size_t goals_per_cell = 32;
/// Up to so many cells under bodies at the ends are looked at before a search.
constexpr std::int64_t most_end_cells = 16384;
/// After so much work, and each time that it has grown by the factor, the goals' side is searched
/// with a share of it.
constexpr std::size_t first_review = 1024;
constexpr std::size_t review_factor = 8;
constexpr std::size_t review_share = 16;

void offer_neighbours(const Search& search, Frontier& frontier, const Reached& at) {
    const Geometry geometry = search.grid().geometry();
    const Direction count = direction_count(geometry);
    const Axial here = to_axial(geometry, at.cell);
    std::array<Cell, square_steps.size()> next{};
    std::array<bool, square_steps.size()> open{};
    for (Direction way = 0; way < count; ++way) {
        next[way] = to_cell(geometry, here + step_of(geometry, way));
        open[way] = search.grid().contains(next[way]) &&
                    frontier.is_open(next[way], [&](Cell cell) { return search.fits(cell); });
    }
    for (Direction way = 0; way < count; ++way) {
        if (!open[way]) continue;
        if (!is_diagonal(geometry, way)) {
            frontier.offer(next[way], at.cost + straight_cost, at.cell);
        } else if (open[way - 1U] && open[(way + 1U) % count]) {
            frontier.offer(next[way], at.cost + diagonal_cost, at.cell);
        }
    }
}

Route search_by_steps(Search& search) {
    Frontier frontier{search.goals()};
    frontier.start_at(search.footing().from());
    while (const std::optional<Reached> at = frontier.take()) {
        if (at->total == at->cost) return {.cells = frontier.cells_to(at->cell)};
        if (!search.spend()) break;
        offer_neighbours(search, frontier, *at);
    }
    return {search.failure()};
}

}  // namespace

Search::Search(const Footing& footing, Goals goals, std::uint8_t rank, std::size_t limit)
    : footing_(&footing),
      goals_(std::move(goals)),
      rank_(rank),
      limit_(limit),
      weight_(1 + static_cast<std::size_t>(footing.radius()) +
              (goals_.cells.size() / goals_per_cell)),
      next_review_(std::min(limit, first_review)) {}

Route Search::run() {
    if (const RouteStatus status = drop_hopeless_goals(); status != RouteStatus::found)
        return {status};
    const bool jumps = !is_hex(grid().geometry()) && footing_->radius() == 0;
    Route route = jumps ? search_by_jumps(*this) : search_by_steps(*this);
    // Jumps pass many cells at once, but the limit should bound a route alike on every grid.
    if (!route.cells.empty() && route.cells.size() - 1 > limit_) return {RouteStatus::too_long};
    return route;
}

bool Search::has_few_ends() const {
    const std::int64_t side = (2 * std::int64_t{goals_.cut} + 1) * (2 * footing_->radius() + 1);
    return side * side * std::ssize(goals_.cells) <= most_end_cells;
}

RouteStatus Search::drop_hopeless_goals() {
    const detail::OverlayChanges* changes = detail::changes_of(footing_->ground());
    const bool regions_hold = changes == nullptr || changes->openings == 0;
    const std::uint32_t region = grid().region(footing_->from());
    RouteStatus failure = RouteStatus::closed_goal;
    const auto is_no_end = [&](Cell cell) {
        if (cell == footing_->from()) return false;
        if (!fits(cell)) return true;
        failure = RouteStatus::unconnected;
        return regions_hold && grid().region(cell) != region;
    };
    std::erase_if(goals_.cells, [&](Cell goal) { return !grid().contains(goal); });
    if (has_few_ends()) {
        std::erase_if(goals_.cells, [&](Cell goal) {
            return all_within(goals_.geometry, goal, goals_.cut, is_no_end);
        });
    }
    return goals_.cells.empty() ? failure : RouteStatus::found;
}

bool Search::review() {
    if (stopped_) return false;
    if (work_ > limit_) {
        failure_ = RouteStatus::too_long;
        stopped_ = true;
    } else if (are_goals_walled_in(work_ / weight_ / review_share)) {
        stopped_ = true;
    } else {
        next_review_ = std::min(limit_, next_review_ * review_factor);
    }
    return !stopped_;
}

/// Without this, a goal in a locked room or a ring of critters would cost a search of the whole
/// map.
bool Search::are_goals_walled_in(std::size_t most_cells) const {
    const detail::OverlayChanges* changes = detail::changes_of(footing_->ground());
    const bool regions_tell =
        (changes == nullptr || changes->cells.empty()) && footing_->radius() == 0;
    if (regions_tell || !has_few_ends()) return false;
    const Goals start{goals_.geometry, {footing_->from()}, 1};
    Frontier frontier{start};
    for (const Cell goal : goals_.cells) {
        all_within(goals_.geometry, goal, goals_.cut, [&](Cell cell) {
            if (fits(cell)) frontier.start_at(cell);
            return true;
        });
    }
    for (std::size_t count = 0; count < most_cells; ++count) {
        const std::optional<Reached> at = frontier.take();
        if (!at) return true;
        if (at->total == at->cost) return false;
        offer_neighbours(*this, frontier, *at);
    }
    return false;
}

}  // namespace strake::lattice
