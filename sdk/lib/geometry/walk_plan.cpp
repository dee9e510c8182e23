// A walk is a chain of straight legs. Its lengths are integers, in millionths of a step, so that
// every machine computes the same times.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <numbers>

#include <strake/walk_plan.hpp>

namespace strake {
namespace {

constexpr std::int64_t straight_length = 1'000'000;
constexpr std::int64_t diagonal_length = 1'414'214;
/// Between two rows of hexes: √3 / 2, as an offset.
constexpr std::int64_t hex_row_pitch = 866;

/// A leg skips a cell's centre only if it runs nearly in line with it. These are the squared
/// cosines, in percent, of how nearly. The cones of a way in and of a way out round a wall's corner
/// do not overlap, or changing course at the right moment would cut that corner.
constexpr std::int64_t square_start_cone = 48;
constexpr std::int64_t hex_start_cone = 23;
constexpr std::int64_t end_cone = 80;
constexpr std::int64_t radial_cone = 98;

Offset operator+(Offset a, Offset b) {
    return {a.x + b.x, a.y + b.y};
}
Offset operator-(Offset a, Offset b) {
    return {a.x - b.x, a.y - b.y};
}
std::int64_t dot(Offset a, Offset b) {
    return (std::int64_t{a.x} * b.x) + (std::int64_t{a.y} * b.y);
}
bool in_cone(Offset a, Offset b, std::int64_t cone) {
    const std::int64_t along = dot(a, b);
    return along >= 0 && 100 * along * along >= cone * dot(a, a) * dot(b, b);
}

std::int64_t divide_up(std::int64_t amount, std::int64_t by) {
    return (amount + by - 1) / by;
}

/// As if walked in the grid's own directions, so that a line between them is no short cut.
std::int64_t length_of(Geometry geometry, Offset span) {
    std::int64_t x = std::abs(span.x);
    std::int64_t y = std::abs(span.y);
    if (!is_hex(geometry)) {
        return (std::max(x, y) * offset_scale) +
               divide_up(std::min(x, y) * (diagonal_length - straight_length), offset_scale);
    }
    if (geometry == Geometry::hex_x_odd || geometry == Geometry::hex_x_even) std::swap(x, y);
    return std::max((x * offset_scale) + divide_up(y * straight_length / 2, hex_row_pitch),
                    divide_up(y * straight_length, hex_row_pitch));
}

Direction direction_at(const WalkPlan& plan, std::size_t step) {
    return static_cast<Direction>(plan.steps[step]);
}

Offset span_of(const WalkPlan& plan, std::size_t step) {
    const Cell next = neighbour(plan.geometry, {}, direction_at(plan, step));
    return offset_from(plan.geometry, {}, centre_of(plan.geometry, next));
}

bool skips_first_centre(const WalkPlan& plan) {
    if (plan.from == Offset{}) return true;
    if (plan.steps.empty()) {
        return in_cone(plan.to - plan.from, plan.from, radial_cone) ||
               in_cone(plan.from - plan.to, plan.from, radial_cone);
    }
    return in_cone(plan.from, span_of(plan, 0),
                   is_hex(plan.geometry) ? hex_start_cone : square_start_cone);
}

bool skips_last_centre(const WalkPlan& plan) {
    return in_cone(Offset{} - plan.to, span_of(plan, plan.steps.size() - 1), end_cone);
}

struct Leg {
    /// Both ends are measured from its centre.
    Cell cell;
    Offset from;
    Offset to;
    /// The step that it is, or else the nearest one.
    std::size_t step = 0;
    std::int64_t length = 0;
    /// How far along it the next cell is entered.
    std::int64_t crossing = std::numeric_limits<std::int64_t>::max();
};

Leg leg_within(const WalkPlan& plan, Cell cell, Offset from, Offset to, std::size_t step) {
    return {cell, from, to, step, length_of(plan.geometry, to - from)};
}

Leg leg_of_step(const WalkPlan& plan, Cell cell, std::size_t step) {
    const Offset span = span_of(plan, step);
    const Offset from = step == 0 && skips_first_centre(plan) ? plan.from : Offset{};
    const bool ends_early = step + 1 == plan.steps.size() && skips_last_centre(plan);
    Leg leg = leg_within(plan, cell, from, ends_early ? span + plan.to : span, step);
    // Where it is equally far from both centres.
    const std::int64_t before = dot(span, span) - (2 * dot(leg.from, span));
    const std::int64_t whole = 2 * dot(leg.to - leg.from, span);
    const std::int64_t crossing =
        before > 0 && whole > 0 ? divide_up(leg.length * before, whole) : 0;
    leg.length = std::max<std::int64_t>(leg.length, 1);
    leg.crossing = std::clamp<std::int64_t>(crossing, 1, leg.length);
    return leg;
}

/// Calls `visit(leg, length before it)` until that returns false. Returns the length passed.
template <class Visit>
std::int64_t each_leg(const WalkPlan& plan, Visit visit) {
    std::int64_t walked = 0;
    const auto pass = [&](const Leg& leg) {
        if (!visit(leg, walked)) return false;
        walked += leg.length;
        return true;
    };
    const bool direct = skips_first_centre(plan);
    Cell cell = plan.origin;
    if (!direct && !pass(leg_within(plan, cell, plan.from, {}, 0))) return walked;
    for (std::size_t step = 0; step < plan.steps.size(); ++step) {
        if (!pass(leg_of_step(plan, cell, step))) return walked;
        cell = neighbour(plan.geometry, cell, direction_at(plan, step));
    }
    if (plan.steps.empty()) {
        pass(leg_within(plan, cell, direct ? plan.from : Offset{}, plan.to, 0));
    } else if (!skips_last_centre(plan)) {
        pass(leg_within(plan, cell, {}, plan.to, plan.steps.size() - 1));
    }
    return walked;
}

Millis time_after(const WalkPlan& plan, std::int64_t length) {
    return plan.start + Millis{divide_up(length * plan.step_time.count(), straight_length)};
}

std::int64_t length_by(const WalkPlan& plan, Millis now) {
    const Millis longest = plan.step_time * (2 * static_cast<std::int64_t>(max_walk_steps));
    const Millis spent = std::clamp(now, plan.start, plan.start + longest) - plan.start;
    return spent.count() * straight_length / plan.step_time.count();
}

std::int32_t facing_on(const WalkPlan& plan, std::size_t step) {
    if (plan.facing) return *plan.facing;
    if (!plan.steps.empty()) return facing_of(plan.geometry, direction_at(plan, step));
    const Offset way = plan.to - plan.from;
    const long degrees = std::lround(std::atan2(way.x, -way.y) * 180 / std::numbers::pi);
    return static_cast<std::int32_t>((degrees + 360) % 360);
}

WalkCursor reached_by(const WalkPlan& plan, Millis now) {
    WalkCursor at{plan};
    while (!at.at_end()) {
        const WalkCursor next = at.next();
        if (next.time() > now) break;
        at = next;
    }
    return at;
}

}  // namespace

Offset goal_offset(Offset wanted) {
    const double length = std::hypot(wanted.x, wanted.y);
    if (length <= max_goal_offset) return wanted;
    return {static_cast<std::int32_t>(wanted.x / length * max_goal_offset),
            static_cast<std::int32_t>(wanted.y / length * max_goal_offset)};
}

Point point_of(Geometry geometry, Cell cell, Offset offset) {
    const Point centre = centre_of(geometry, cell);
    return {centre.x + (offset.x / double{offset_scale}),
            centre.y + (offset.y / double{offset_scale})};
}

Offset offset_from(Geometry geometry, Cell cell, Point point) {
    const Point centre = centre_of(geometry, cell);
    return {static_cast<std::int32_t>(std::lround((point.x - centre.x) * offset_scale)),
            static_cast<std::int32_t>(std::lround((point.y - centre.y) * offset_scale))};
}

std::optional<Millis> step_time_at(double speed) {
    if (std::isnan(speed) || speed <= 0) return std::nullopt;
    const double time = std::clamp(std::ceil(1000 / speed), 1.0, double{max_step_time.count()});
    return Millis{static_cast<std::int64_t>(time)};
}

WalkCursor::WalkCursor(const WalkPlan& plan)
    : plan_(&plan),
      cell_(plan.origin),
      walked_(skips_first_centre(plan) ? 0 : length_of(plan.geometry, plan.from)) {}

Millis WalkCursor::time() const {
    return time_after(*plan_, entered_);
}

WalkCursor WalkCursor::next() const {
    const Direction way = direction_at(*plan_, taken_);
    std::int64_t length = is_diagonal(plan_->geometry, way) ? diagonal_length : straight_length;
    std::int64_t crossing = length / 2;
    if ((taken_ == 0 && plan_->from != Offset{}) ||
        (taken_ + 1 == plan_->steps.size() && plan_->to != Offset{})) {
        const Leg leg = leg_of_step(*plan_, cell_, taken_);
        length = leg.length;
        crossing = leg.crossing;
    }
    WalkCursor moved = *this;
    moved.cell_ = neighbour(plan_->geometry, cell_, way);
    ++moved.taken_;
    moved.entered_ = walked_ + crossing;
    moved.walked_ += length;
    return moved;
}

Cell WalkPlan::cell_at(Millis now) const {
    return reached_by(*this, now).cell();
}

Pose WalkPlan::pose_at(Millis now) const {
    const std::int64_t length = length_by(*this, now);
    Leg leg;
    std::int64_t along = 0;
    each_leg(*this, [&](const Leg& next, std::int64_t before) {
        leg = next;
        along = std::min(length - before, leg.length);
        return along == leg.length;
    });
    // Rounded towards the leg's start, so that stopping and starting gains no ground.
    const auto share = [&](std::int32_t span) {
        return static_cast<std::int32_t>(span * along / std::max<std::int64_t>(leg.length, 1));
    };
    const Offset span = leg.to - leg.from;
    Pose pose{leg.cell, leg.from + Offset{share(span.x), share(span.y)},
              facing_on(*this, leg.step)};
    if (along >= leg.crossing) {
        pose.cell = neighbour(geometry, leg.cell, direction_at(*this, leg.step));
        pose.offset = pose.offset - span_of(*this, leg.step);
    }
    return pose;
}

Cell WalkPlan::destination() const {
    return cell_at(Millis::max());
}

Millis WalkPlan::end() const {
    return time_after(*this, each_leg(*this, [](const Leg&, std::int64_t) { return true; }));
}

WalkPlan::Passing WalkPlan::nearest(Point point) const {
    Passing best{start, std::numeric_limits<double>::infinity()};
    each_leg(*this, [&](const Leg& leg, std::int64_t before) {
        const Point a = point_of(geometry, leg.cell, leg.from);
        const Point b = point_of(geometry, leg.cell, leg.to);
        const Point span{b.x - a.x, b.y - a.y};
        const double reach = ((point.x - a.x) * span.x) + ((point.y - a.y) * span.y);
        const double squared = (span.x * span.x) + (span.y * span.y);
        const double share = squared > 0 ? std::clamp(reach / squared, 0.0, 1.0) : 0.0;
        const double away =
            std::hypot(a.x + (span.x * share) - point.x, a.y + (span.y * share) - point.y);
        if (away < best.distance) {
            const std::int64_t along = std::llround(share * static_cast<double>(leg.length));
            best = {time_after(*this, before + along), away};
        }
        return true;
    });
    return best;
}

WalkPlan WalkPlan::part(Millis first, Millis last) const {
    const std::size_t begin = reached_by(*this, first).taken();
    const std::size_t finish = reached_by(*this, last).taken();
    std::string way =
        steps.substr(std::min(begin, finish), std::max(begin, finish) - std::min(begin, finish));
    if (finish < begin) {
        std::ranges::reverse(way);
        for (char& step : way) {
            step = static_cast<char>(opposite(geometry, static_cast<Direction>(step)));
        }
    }
    const Pose here = pose_at(first);
    return {
        first, step_time, here.cell, std::move(way), geometry, here.offset, pose_at(last).offset,
        facing};
}

}  // namespace strake
