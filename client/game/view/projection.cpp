#include "game/view/projection.hpp"

#include <cmath>
#include <numbers>

#include <strake/grid.hpp>

namespace strake::game {
namespace {
constexpr double plain_step = 32;
constexpr double radians_a_degree = std::numbers::pi / 180;
}  // namespace

Rect bounds_round(std::span<const Vec> points) {
    Vec low = points.front();
    Vec high = low;
    for (const Vec point : points) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    return Rect::at(low, high - low);
}

Projection::Projection(Geometry geometry)
    : geometry_(geometry),
      origin_{plain_step / 2, plain_step / 2},
      across_{plain_step, 0},
      down_{0, plain_step} {
    measure_corners();
}

Projection::Projection(Geometry geometry, Point first, Point right, Point below)
    : geometry_(geometry) {
    const Point start = centre_of(geometry, {0, 0});
    const double wide = centre_of(geometry, {2, 0}).x - start.x;
    const double high = centre_of(geometry, {0, 2}).y - start.y;
    across_ = {(right.x - first.x) / wide, (right.y - first.y) / wide};
    down_ = {(below.x - first.x) / high, (below.y - first.y) / high};
    const Point moved = place(start);
    origin_ = {first.x - moved.x, first.y - moved.y};
    measure_corners();
}

void Projection::measure_corners() {
    const int corners = is_hex(geometry_) ? 6 : 4;
    const double half_turn = 180.0 / corners;
    const double reach = 0.5 / std::cos(half_turn * radians_a_degree);
    for (int corner = 0; corner < corners; ++corner) {
        const double angle =
            (facing_of(geometry_, 0) + (half_turn * ((2 * corner) + 1))) * radians_a_degree;
        corners_.push_back({reach * std::sin(angle), -reach * std::cos(angle)});
    }
}

Point Projection::place(Point plane) const {
    return {origin_.x + (across_.x * plane.x) + (down_.x * plane.y),
            origin_.y + (across_.y * plane.x) + (down_.y * plane.y)};
}

Point Projection::to_plane(Vec pixels) const {
    const double area = (across_.x * down_.y) - (across_.y * down_.x);
    const Point step{pixels.x - origin_.x, pixels.y - origin_.y};
    return {((step.x * down_.y) - (step.y * down_.x)) / area,
            ((step.y * across_.x) - (step.x * across_.y)) / area};
}

Outline Projection::outline(Cell cell) const {
    // To sixteenths of a pixel, so that two ways of working out one corner give one number.
    const auto settled = [](double at) { return std::floor((at * 16) + 0.47) / 16; };
    const Point middle = centre_of(geometry_, cell);
    Outline made;
    for (const Point corner : corners_) {
        const Point at = place({middle.x + corner.x, middle.y + corner.y});
        made.points[made.count++] = vec_of({settled(at.x), settled(at.y)});
    }
    return made;
}

float Projection::step() const {
    return static_cast<float>(
        std::min(std::hypot(across_.x, across_.y), std::hypot(down_.x, down_.y)));
}

int Projection::facing_on_screen(double degrees) const {
    const double angle = degrees * radians_a_degree;
    const Point ahead = place({std::sin(angle), -std::cos(angle)});
    const double turned = std::atan2(ahead.x - origin_.x, origin_.y - ahead.y) / radians_a_degree;
    return static_cast<int>(std::lround(turned) + 360) % 360;
}

CellRange Projection::cells_in(const Rect& pixels) const {
    constexpr std::int32_t far = 2 * max_grid_side;
    CellRange range{{far, far}, {-far, -far}};
    for (const Vec corner : {pixels.corner(), Vec{pixels.right(), pixels.bottom()},
                             Vec{pixels.x, pixels.bottom()}, Vec{pixels.right(), pixels.y}}) {
        const Cell found = cell_under(corner);
        const Cell cell{std::clamp(found.x, -far, far), std::clamp(found.y, -far, far)};
        range.first = {std::min(range.first.x, cell.x), std::min(range.first.y, cell.y)};
        range.last = {std::max(range.last.x, cell.x), std::max(range.last.y, cell.y)};
    }
    return range.grown(1);
}

Rect Projection::bounds(const CellRange& cells) const {
    std::vector<Vec> points;
    for (const Cell cell : {cells.first, cells.last, Cell{cells.first.x, cells.last.y},
                            Cell{cells.last.x, cells.first.y}}) {
        const Outline round = outline(cell);
        points.insert(points.end(), round.corners().begin(), round.corners().end());
    }
    return bounds_round(points);
}

}  // namespace strake::game
