// Walk plans from what cannot be trusted, and back.
#include <algorithm>

#include <strake/walk_plan.hpp>

namespace strake {
namespace {

/// A byte holds a direction and, above it, how many times it repeats.
constexpr unsigned direction_bits = 3;
constexpr unsigned direction_mask = (1U << direction_bits) - 1;
constexpr unsigned max_repeats = 31;
constexpr std::size_t required_items = 6;
constexpr Millis latest_start{std::int64_t{1} << 53};

bool is_within_a_step(Offset offset) {
    return std::min(offset.x, offset.y) >= -offset_scale &&
           std::max(offset.x, offset.y) <= offset_scale;
}

[[noreturn]] void refuse_steps() {
    refuse("bad_walk", "a walk has at most ", max_walk_steps, " steps, each to a neighbour");
}

/// These bounds keep a plan's arithmetic from overflowing.
WalkPlan checked_walk(WalkPlan plan) {
    if (plan.start < Millis{0} || plan.start > latest_start || plan.step_time < Millis{1} ||
        plan.step_time > max_step_time) {
        refuse("bad_walk", "a walk's times are out of range");
    }
    if (static_cast<std::size_t>(plan.geometry) >= names_of(plan.geometry).size()) {
        refuse("bad_walk", "a walk has an unknown geometry");
    }
    if (std::min(plan.origin.x, plan.origin.y) < 0 ||
        std::max(plan.origin.x, plan.origin.y) >= max_grid_side) {
        refuse("bad_walk", "a walk cannot start at ", to_text(plan.origin));
    }
    if (!is_within_a_step(plan.from) || !is_within_a_step(plan.to) || plan.facing.value_or(0) < 0 ||
        plan.facing.value_or(0) >= 360) {
        refuse("bad_walk", "a walk's offsets or facing are out of range");
    }
    const auto is_direction = [&](char step) {
        return static_cast<Direction>(step) < direction_count(plan.geometry);
    };
    if (plan.steps.size() > max_walk_steps || !std::ranges::all_of(plan.steps, is_direction)) {
        refuse_steps();
    }
    return plan;
}

View pack_steps(std::string_view steps, Scratch scratch) {
    char* runs = scratch.array<char>(steps.size() + 1);
    std::size_t count = 0;
    for (std::size_t at = 0; at < steps.size();) {
        const char step = steps[at++];
        unsigned repeats = 0;
        for (; at < steps.size() && steps[at] == step && repeats < max_repeats; ++at) ++repeats;
        runs[count++] = static_cast<char>((repeats << direction_bits) |
                                          (static_cast<Direction>(step) & direction_mask));
    }
    return View::bytes({runs, count});
}

std::string unpack_steps(std::string_view runs) {
    std::string steps;
    for (const char run : runs) {
        const unsigned bits = static_cast<unsigned char>(run);
        steps.append((bits >> direction_bits) + 1, static_cast<char>(bits & direction_mask));
        if (steps.size() > max_walk_steps) refuse_steps();
    }
    return steps;
}

}  // namespace

WalkPlan WalkPlan::along(std::span<const Cell> cells, Millis start, Millis step_time,
                         Geometry geometry, Offset from, Offset to) {
    if (cells.empty()) refuse("bad_walk", "a walk needs a cell to start from");
    WalkPlan plan{start, step_time, cells.front(), {}, geometry, from, to};
    for (std::size_t i = 1; i < cells.size(); ++i) {
        const std::optional<Direction> way = direction_between(geometry, cells[i - 1], cells[i]);
        if (!way) refuse_steps();
        plan.steps.push_back(static_cast<char>(*way));
    }
    return checked_walk(std::move(plan));
}

Offset Codec<Offset>::decode(View value, strake_job* /*job*/) {
    if (value.kind() != Kind::list || value.size() != 2) {
        refuse("wrong_type", "expected an offset, as [x, y] in thousandths of a step");
    }
    return {strake::decode<std::int32_t>(value.at(0)), strake::decode<std::int32_t>(value.at(1))};
}

View Codec<WalkPlan>::encode(const WalkPlan& plan, Scratch scratch) {
    const auto unless_zero = [&](Offset offset) {
        return offset == Offset{} ? View{} : Codec<Offset>::encode(offset, scratch);
    };
    const View all = scratch.list(
        {plan.start.count(), plan.step_time.count(), static_cast<int>(plan.geometry), plan.origin.x,
         plan.origin.y, pack_steps(plan.steps, scratch), unless_zero(plan.from),
         unless_zero(plan.to), plan.facing ? View{*plan.facing} : View{}});
    std::size_t count = all.size();
    while (count > required_items && all.at(count - 1).is_nil()) --count;
    return View::list(all.raw().as.items, count);
}

WalkPlan Codec<WalkPlan>::decode(View value, strake_job* /*job*/) {
    const auto extra = [&](std::size_t index) {
        return required_items + index < value.size() ? value.at(required_items + index) : View{};
    };
    return checked_walk(
        {Millis{value.at(0).as_int()},
         Millis{value.at(1).as_int()},
         {strake::decode<std::int32_t>(value.at(3)), strake::decode<std::int32_t>(value.at(4))},
         unpack_steps(value.at(5).as_bytes()),
         static_cast<Geometry>(strake::decode<std::uint8_t>(value.at(2))),
         strake::decode<std::optional<Offset>>(extra(0)).value_or(Offset{}),
         strake::decode<std::optional<Offset>>(extra(1)).value_or(Offset{}),
         strake::decode<std::optional<std::int32_t>>(extra(2))});
}

}  // namespace strake
