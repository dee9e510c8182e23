#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

#include <strake/cell.hpp>

#include "axial.hpp"

namespace strake {

using lattice::Axial;

namespace {

/// Between the middles of two staggered rows or columns.
constexpr double hex_pitch = std::numbers::sqrt3 / 2;

/// Keeps a coordinate where rounding it is defined.
double tamed(double coordinate) {
    constexpr double far = 1e9;
    return std::isnan(coordinate) ? -far : std::clamp(coordinate, -far, far);
}

Axial nearest_hex(double q, double r) {
    Axial whole{std::llround(q), std::llround(r)};
    const double left_q = q - static_cast<double>(whole.q);
    const double left_r = r - static_cast<double>(whole.r);
    if (std::abs(left_q) >= std::abs(left_r)) {
        whole.q += std::llround(left_q + (left_r / 2));
    } else {
        whole.r += std::llround(left_r + (left_q / 2));
    }
    return whole;
}

}  // namespace

void lattice::check_radius(std::string_view what, std::int32_t radius, std::int32_t most) {
    if (radius < 0 || radius > most) {
        refuse("bad_radius", what, " must be from 0 to ", most, ", not ", radius);
    }
}

std::string to_text(Cell cell) {
    return cat("[", cell.x, ", ", cell.y, "]");
}

std::string_view name_of(Geometry geometry) {
    return names_of(geometry).at(static_cast<std::size_t>(geometry));
}

std::optional<Geometry> geometry_named(std::string_view name) {
    constexpr auto names = names_of(Geometry{});
    const auto* found = std::ranges::find(names, name);
    if (found == names.end()) return std::nullopt;
    return static_cast<Geometry>(found - names.begin());
}

Cell neighbour(Geometry geometry, Cell cell, Direction direction) {
    return lattice::to_cell(
        geometry, lattice::to_axial(geometry, cell) + lattice::step_of(geometry, direction));
}

std::optional<Direction> direction_between(Geometry geometry, Cell from, Cell to) {
    const Axial offset = lattice::to_axial(geometry, to) - lattice::to_axial(geometry, from);
    for (Direction way = 0; way < direction_count(geometry); ++way) {
        if (lattice::step_of(geometry, way) == offset) return way;
    }
    return std::nullopt;
}

std::int64_t distance(Geometry geometry, Cell from, Cell to) {
    return lattice::length_of(geometry,
                              lattice::to_axial(geometry, to) - lattice::to_axial(geometry, from));
}

std::vector<Cell> cells_within(Geometry geometry, Cell centre, std::int32_t radius) {
    lattice::check_radius("a radius", radius, max_radius);
    std::vector<Cell> cells;
    lattice::all_within(geometry, centre, radius, [&](Cell cell) {
        cells.push_back(cell);
        return true;
    });
    if (lattice::staggers_columns(geometry)) {
        std::ranges::sort(cells, {}, [](Cell cell) { return std::tuple{cell.y, cell.x}; });
    }
    return cells;
}

Point centre_of(Geometry geometry, Cell cell) {
    const auto x = static_cast<double>(cell.x);
    const auto y = static_cast<double>(cell.y);
    if (!is_hex(geometry)) return {x, y};
    const auto shift = [&](std::int64_t line) {
        return ((line + lattice::even_shift(geometry)) & 1) != 0 ? 0.5 : 0.0;
    };
    if (lattice::staggers_columns(geometry)) return {x * hex_pitch, y + shift(cell.x)};
    return {x + shift(cell.y), y * hex_pitch};
}

Cell cell_at(Geometry geometry, Point point) {
    const Point origin = centre_of(geometry, {0, 0});
    const double x = tamed(point.x) - origin.x;
    const double y = tamed(point.y) - origin.y;
    if (!is_hex(geometry)) return lattice::to_cell(geometry, {std::llround(x), std::llround(y)});
    return lattice::to_cell(geometry, lattice::staggers_columns(geometry)
                                          ? nearest_hex(x / hex_pitch, y - (x / hex_pitch / 2))
                                          : nearest_hex(x - (y / hex_pitch / 2), y / hex_pitch));
}

std::int32_t facing_of(Geometry geometry, Direction direction) {
    const std::int32_t count = direction_count(geometry);
    const std::int32_t first = is_hex(geometry) && !lattice::staggers_columns(geometry) ? 30 : 0;
    return first + (direction % count * 360 / count);
}

std::int32_t facing_towards(Geometry geometry, Cell from, Cell to) {
    if (from == to) return 0;
    const Point start = centre_of(geometry, from);
    const Point end = centre_of(geometry, to);
    const double degrees = std::atan2(end.x - start.x, start.y - end.y) * 180 / std::numbers::pi;
    return static_cast<std::int32_t>((std::lround(degrees) + 360) % 360);
}

Direction direction_of(Geometry geometry, std::int32_t facing) {
    const std::int32_t count = direction_count(geometry);
    const std::int32_t turned = (facing % 360) + 720 - facing_of(geometry, 0);
    return static_cast<Direction>(((turned * count) + 180) / 360 % count);
}

}  // namespace strake
