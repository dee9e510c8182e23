#include "game/view/projection.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <strake/grid.hpp>

namespace strake::game {
namespace {
constexpr double plain_step = 32;
constexpr double radians_a_degree = std::numbers::pi / 180;
}  // namespace

Projection::Projection(Geometry geometry)
    : geometry_(geometry),
      origin_{plain_step / 2, plain_step / 2},
      across_{plain_step, 0},
      down_{0, plain_step} {}

Projection::Projection(Geometry geometry, Point first, Point right, Point below)
    : geometry_(geometry) {
    const Point start = centre_of(geometry, {0, 0});
    const double wide = centre_of(geometry, {2, 0}).x - start.x;
    const double high = centre_of(geometry, {0, 2}).y - start.y;
    across_ = {(right.x - first.x) / wide, (right.y - first.y) / wide};
    down_ = {(below.x - first.x) / high, (below.y - first.y) / high};
    const Point moved = to_pixels(start);
    origin_ = {first.x - moved.x, first.y - moved.y};
}

Point Projection::to_pixels(Point plane) const {
    return {origin_.x + (across_.x * plane.x) + (down_.x * plane.y),
            origin_.y + (across_.y * plane.x) + (down_.y * plane.y)};
}

Point Projection::to_plane(Point pixels) const {
    const double area = (across_.x * down_.y) - (across_.y * down_.x);
    const Point step{pixels.x - origin_.x, pixels.y - origin_.y};
    return {((step.x * down_.y) - (step.y * down_.x)) / area,
            ((step.y * across_.x) - (step.x * across_.y)) / area};
}

std::vector<Point> Projection::outline(Cell cell, double share) const {
    const int corners = is_hex(geometry_) ? 6 : 4;
    const double half_turn = 180.0 / corners;
    const double reach = share * 0.5 / std::cos(half_turn * radians_a_degree);
    const Point middle = centre_of(geometry_, cell);
    std::vector<Point> points;
    for (int corner = 0; corner < corners; ++corner) {
        const double angle =
            (facing_of(geometry_, 0) + (half_turn * ((2 * corner) + 1))) * radians_a_degree;
        points.push_back(to_pixels(
            {middle.x + (reach * std::sin(angle)), middle.y - (reach * std::cos(angle))}));
    }
    return points;
}

double Projection::step() const {
    return std::min(std::hypot(across_.x, across_.y), std::hypot(down_.x, down_.y));
}

double Projection::facing_on_screen(double degrees) const {
    const double angle = degrees * radians_a_degree;
    const Point ahead = to_pixels({std::sin(angle), -std::cos(angle)});
    const double turned = std::atan2(ahead.x - origin_.x, origin_.y - ahead.y) / radians_a_degree;
    return std::fmod(std::round(turned) + 360, 360);
}

CellRange Projection::cells_in(Point low, Point high) const {
    constexpr std::int32_t far = 2 * max_grid_side;
    CellRange range{{far, far}, {-far, -far}};
    for (const Point corner : {low, high, Point{low.x, high.y}, Point{high.x, low.y}}) {
        const Cell found = cell_under(corner);
        const Cell cell{std::clamp(found.x, -far, far), std::clamp(found.y, -far, far)};
        range.first = {std::min(range.first.x, cell.x - 1), std::min(range.first.y, cell.y - 1)};
        range.last = {std::max(range.last.x, cell.x + 1), std::max(range.last.y, cell.y + 1)};
    }
    return range;
}

}  // namespace strake::game
