#include <algorithm>

#include <strake/walk_plan.hpp>

#include "directions.hpp"

namespace strake {
namespace {

/// √2 as a fraction, rounded up, so that every machine computes the same times.
constexpr std::int64_t diagonal_scale = 1'000'000;
constexpr std::int64_t diagonal_factor = 1'414'214;
constexpr Millis latest_start{std::int64_t{1} << 53};

/// These bounds keep a cursor's arithmetic from overflowing.
WalkPlan checked(WalkPlan plan) {
    const auto is_direction = [](char step) {
        return static_cast<unsigned char>(step) < directions.size();
    };
    if (plan.start < Millis{0} || plan.start > latest_start || plan.step_time < Millis{1} ||
        plan.step_time > max_step_time) {
        refuse("bad_walk", "a walk's times are out of range");
    }
    if (std::min(plan.origin.x, plan.origin.y) < 0 ||
        std::max(plan.origin.x, plan.origin.y) >= max_grid_side) {
        refuse("bad_walk", "a walk cannot start at ", to_text(plan.origin));
    }
    if (plan.steps.size() > max_walk_steps || !std::ranges::all_of(plan.steps, is_direction)) {
        refuse("bad_walk", "a walk has at most ", max_walk_steps, " steps, each to a neighbour");
    }
    return plan;
}

/// Past the last direction if the cells are no neighbours.
char direction_between(Cell from, Cell to) {
    const auto* found = std::ranges::find_if(directions, [&](Cell step) {
        return std::int64_t{to.x} - from.x == step.x && std::int64_t{to.y} - from.y == step.y;
    });
    return static_cast<char>(found - directions.begin());
}

WalkCursor reached_by(const WalkPlan& plan, Millis now) {
    WalkCursor at{plan};
    while (!at.at_end() && at.next().time() <= now) at = at.next();
    return at;
}

}  // namespace

Millis WalkCursor::time() const {
    const std::int64_t straights = static_cast<std::int64_t>(taken_) - diagonals_;
    const std::int64_t scaled = plan_->step_time.count() * diagonals_ * diagonal_factor;
    return plan_->start + (plan_->step_time * straights) +
           Millis{(scaled + diagonal_scale - 1) / diagonal_scale};
}

WalkCursor WalkCursor::next() const {
    const std::size_t way = static_cast<unsigned char>(plan_->steps[taken_]) % directions.size();
    WalkCursor moved = *this;
    moved.cell_ = neighbour(cell_, way);
    ++moved.taken_;
    if (is_diagonal(way)) ++moved.diagonals_;
    return moved;
}

Cell WalkPlan::cell_at(Millis now) const {
    return reached_by(*this, now).cell();
}

Cell WalkPlan::destination() const {
    return cell_at(Millis::max());
}

Millis WalkPlan::end() const {
    return reached_by(*this, Millis::max()).time();
}

WalkPlan WalkPlan::along(std::span<const Cell> cells, Millis start, Millis step_time) {
    if (cells.empty()) refuse("bad_walk", "a walk needs a cell to start from");
    WalkPlan plan{start, step_time, cells.front(), {}};
    for (std::size_t i = 1; i < cells.size(); ++i) {
        plan.steps.push_back(direction_between(cells[i - 1], cells[i]));
    }
    return checked(std::move(plan));
}

View Codec<WalkPlan>::encode(const WalkPlan& plan, Scratch scratch) {
    return scratch.list({plan.start.count(), plan.step_time.count(), plan.origin.x, plan.origin.y,
                         View::bytes(plan.steps)});
}

WalkPlan Codec<WalkPlan>::decode(View value, strake_job* /*job*/) {
    return checked(
        {Millis{value.at(0).as_int()},
         Millis{value.at(1).as_int()},
         {strake::decode<std::int32_t>(value.at(2)), strake::decode<std::int32_t>(value.at(3))},
         std::string{value.at(4).as_bytes()}});
}

}  // namespace strake
