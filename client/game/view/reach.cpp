#include "game/view/reach.hpp"

#include <cmath>

#include <strake/trace.hpp>

namespace strake::game {
namespace {

/// An open cell is blurred with the open cells at its sides, so nothing gets through a wall. A wall
/// takes most of what its best neighbour among the walls has, so that a house is seen whole.
float softened(Geometry geometry, const CellMap<std::uint8_t>& walls, const CellMap<float>& values,
               Cell cell) {
    constexpr float into_walls = 0.72F;
    const float own = values.at(cell);
    float sum = 2 * own;
    float weight = 2;
    float best = own;
    for (Direction way = 0; way < direction_count(geometry); ++way) {
        const Cell next = neighbour(geometry, cell, way);
        if (!values.range.contains(next)) continue;
        if (walls.at(next) != 0) {
            best = std::max(best, values.at(next) * into_walls);
        } else if (!is_diagonal(geometry, way)) {
            sum += values.at(next);
            weight += 1;
        }
    }
    return walls.at(cell) != 0 ? best : sum / weight;
}

}  // namespace

bool Reach::update(const Ground& ground, const Origin& origin, Millis now) {
    const bool is_first = latest_.values.empty();
    const bool moved = is_first || origin != origin_;
    if (moved) {
        auto shown = CellMap<float>::over(CellRange::around(origin.cell, origin.radius));
        shown.range.each([&](Cell cell) { shown[cell] = at(cell); });
        before_ = std::move(shown);
        const bool jumped = is_first || distance(ground.geometry(), origin.cell, origin_.cell) > 3;
        traced_ = jumped ? long_ago : now;
        origin_ = origin;
        trace_lines(ground);
    }
    const bool was_fading = share_ < 1;
    share_ = progress_of(traced_, fade_time, now);
    return moved || was_fading;
}

void Reach::trace_lines(const Ground& ground) {
    const CellRange range = before_.range;
    auto walls = CellMap<std::uint8_t>::over(range);
    clear_ = walls;
    latest_ = CellMap<float>::over(range);
    range.each([&](Cell cell) {
        walls[cell] = ground.flags(cell) & closed_to_sight;
        if (!origin_.through_walls && !can_see(ground, origin_.cell, cell)) return;
        clear_[cell] = 1;
        latest_[cell] = 1;
    });
    for (int pass = 0; pass < 2; ++pass) {
        const CellMap<float> sharp = latest_;
        range.each([&](Cell cell) {
            if (pass > 0 && walls.at(cell) == 0) return;
            latest_[cell] = softened(ground.geometry(), walls, sharp, cell);
        });
    }
}

float Reach::at(Cell cell) const {
    return share_ < 1 ? std::lerp(before_.at(cell), latest_.at(cell), share_) : latest_.at(cell);
}

}  // namespace strake::game
