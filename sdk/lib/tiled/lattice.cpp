#include <algorithm>
#include <cmath>
#include <limits>

#include <strake/internal/tiled/lattice.hpp>

namespace strake::tiled {
namespace {

[[noreturn]] void refuse_map(const TiledMap& map, std::string_view why) {
    map.document->fail(map.document->root("map").offset, why);
}

Geometry hex_geometry_of(const TiledMap& map) {
    if (map.staggers_columns) return map.staggers_even ? Geometry::hex_x_even : Geometry::hex_x_odd;
    return map.staggers_even ? Geometry::hex_y_even : Geometry::hex_y_odd;
}

}  // namespace

Lattice::Lattice(const TiledMap& map) : pitch_{1.0 * map.tile_width, 1.0 * map.tile_height} {
    if (map.orientation == "isometric") {
        // Objects are measured in tile heights along both axes.
        isometric_ = true;
        across_ = {pitch_.x / pitch_.y / 2, 0.5};
        down_ = {-across_.x, 0.5};
        pitch_.x = pitch_.y;
    } else if (map.orientation == "oblique") {
        across_.y = map.skew.y / pitch_.x;
        down_.x = map.skew.x / pitch_.y;
        if (across_.y * down_.x == 1) refuse_map(map, "its skew flattens it to a line");
    } else if (map.orientation != "orthogonal" && map.orientation != "hexagonal") {
        refuse_map(map, cat("the orientation ", excerpt(map.orientation),
                            " is not supported; use orthogonal, isometric, oblique or hexagonal"));
    }
    first_centre_ = pitch_ * 0.5;
    if (map.orientation == "hexagonal") measure_hexes(map);
    find_bounds(map);
}

/// Tiled rounds these down to whole pixels, and over a large map that adds up.
void Lattice::measure_hexes(const TiledMap& map) {
    geometry_ = hex_geometry_of(map);
    staggered_parity_ = map.staggers_even ? 0 : 1;
    const Pixels side =
        Pixels{map.staggers_columns ? 1.0 : 0.0, map.staggers_columns ? 0.0 : 1.0} * map.hex_side;
    const Pixels slope{std::trunc((pitch_.x - side.x) / 2), std::trunc((pitch_.y - side.y) / 2)};
    const Pixels step = slope + side;
    if (step.x < 1 || step.y < 1) refuse_map(map, "its hexagons have no size");
    first_centre_ = slope + (side * 0.5);
    pitch_ = map.staggers_columns ? Pixels{step.x, 2 * step.y} : Pixels{2 * step.x, step.y};
    stagger_ = map.staggers_columns ? Pixels{0, step.y} : Pixels{step.x, 0};
}

void Lattice::find_bounds(const TiledMap& map) {
    std::int64_t right = map.width;
    std::int64_t bottom = map.height;
    bool first = true;
    for (const TiledLayer& layer : map.layers) {
        for (const TiledChunk& chunk : layer.chunks) {
            if (std::exchange(first, false)) {
                left_ = right = chunk.x;
                top_ = bottom = chunk.y;
            }
            left_ = std::min<std::int64_t>(left_, chunk.x);
            top_ = std::min<std::int64_t>(top_, chunk.y);
            right = std::max(right, std::int64_t{chunk.x} + chunk.width);
            bottom = std::max(bottom, std::int64_t{chunk.y} + chunk.height);
        }
    }
    // An odd origin would swap the staggered columns or rows with the others.
    if (stagger_.y != 0 && left_ % 2 != 0) --left_;
    if (stagger_.x != 0 && top_ % 2 != 0) --top_;
    try {
        check_grid_size(right - left_, bottom - top_);
    } catch (const Refusal& cause) {
        refuse_map(map, cause.what());
    }
    width_ = static_cast<std::int32_t>(right - left_);
    height_ = static_cast<std::int32_t>(bottom - top_);
}

Cell Lattice::cell_of(double column, double row) const {
    const auto near_grid = [](double at, std::int64_t origin) {
        constexpr double margin = 4;
        const double from_origin = std::floor(at) - static_cast<double>(origin);
        // Unlike std::clamp, these turn "not a number" into a bound.
        return static_cast<std::int32_t>(
            std::fmin(std::fmax(from_origin, -margin), max_grid_side + margin));
    };
    return {near_grid(column, left_), near_grid(row, top_)};
}

Pixels Lattice::centre_of(Cell cell) const {
    const std::int64_t column = left_ + cell.x;
    const std::int64_t row = top_ + cell.y;
    const Pixels plain = first_centre_ + Pixels{static_cast<double>(column) * pitch_.x,
                                                static_cast<double>(row) * pitch_.y};
    const std::int64_t line = stagger_.y != 0 ? column : row;
    return std::abs(line % 2) == staggered_parity_ ? plain + stagger_ : plain;
}

Cell Lattice::cell_at(Pixels point) const {
    const Cell guess = cell_of(point.x / pitch_.x, point.y / pitch_.y);
    if (geometry_ == Geometry::square) return guess;
    Cell nearest = guess;
    double least = std::numeric_limits<double>::infinity();
    for (std::int32_t y = guess.y - 1; y <= guess.y + 1; ++y) {
        for (std::int32_t x = guess.x - 1; x <= guess.x + 1; ++x) {
            const Pixels gap = centre_of({x, y}) - point;
            const double distance = (gap.x * gap.x) + (gap.y * gap.y);
            if (distance >= least) continue;
            least = distance;
            nearest = {x, y};
        }
    }
    return nearest;
}

Pixels Lattice::to_screen(Pixels step) const {
    return (across_ * step.x) + (down_ * step.y);
}

Pixels Lattice::from_screen(Pixels step) const {
    const double area = (across_.x * down_.y) - (across_.y * down_.x);
    return {((step.x * down_.y) - (step.y * down_.x)) / area,
            ((step.y * across_.x) - (step.x * across_.y)) / area};
}

}  // namespace strake::tiled
