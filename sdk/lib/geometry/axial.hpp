// Coordinates in which a direction is the same offset everywhere, as it is not on staggered hexes.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include <strake/cell.hpp>

namespace strake::lattice {

/// On squares, x and y. On hexes, the axis across the stagger is slanted.
struct Axial {
    std::int64_t q = 0;
    std::int64_t r = 0;
    Axial operator+(Axial other) const { return {q + other.q, r + other.r}; }
    Axial operator-(Axial other) const { return {q - other.q, r - other.r}; }
    bool operator==(const Axial&) const = default;
};

constexpr bool staggers_columns(Geometry geometry) {
    return geometry == Geometry::hex_x_odd || geometry == Geometry::hex_x_even;
}

/// 1 if the even rows or columns are the shifted ones.
constexpr std::int64_t even_shift(Geometry geometry) {
    return geometry == Geometry::hex_x_even || geometry == Geometry::hex_y_even ? 1 : 0;
}

inline Axial slant(Geometry geometry, std::int64_t x, std::int64_t y) {
    if (!is_hex(geometry)) return {};
    if (staggers_columns(geometry)) return {0, (x + even_shift(geometry)) >> 1};
    return {(y + even_shift(geometry)) >> 1, 0};
}

inline Axial to_axial(Geometry geometry, Cell cell) {
    return Axial{cell.x, cell.y} - slant(geometry, cell.x, cell.y);
}

/// Wraps around beyond 32 bits.
inline Cell to_cell(Geometry geometry, Axial at) {
    const Axial cell = at + slant(geometry, at.q, at.r);
    return {static_cast<std::int32_t>(cell.q), static_cast<std::int32_t>(cell.r)};
}

/// In steps.
inline std::int64_t length_of(Geometry geometry, Axial offset) {
    const std::int64_t longer = std::max(std::abs(offset.q), std::abs(offset.r));
    return is_hex(geometry) ? std::max(longer, std::abs(offset.q + offset.r)) : longer;
}

inline constexpr std::array<Axial, 8> square_steps{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
inline constexpr std::array<Axial, 6> flat_hex_steps{
    {{0, -1}, {1, -1}, {1, 0}, {0, 1}, {-1, 1}, {-1, 0}}};

inline Axial step_of(Geometry geometry, Direction direction) {
    if (!is_hex(geometry)) return square_steps[direction % square_steps.size()];
    const std::size_t turn = staggers_columns(geometry) ? 0 : 1;
    return flat_hex_steps[(direction + turn) % flat_hex_steps.size()];
}

/// Whether `test(Cell)` holds for each cell within `radius`. Stops at the first that fails.
template <class Test>
bool all_within(Geometry geometry, Cell centre, std::int64_t radius, Test test) {
    const Axial middle = to_axial(geometry, centre);
    for (std::int64_t r = -radius; r <= radius; ++r) {
        const std::int64_t skew = is_hex(geometry) ? r : 0;
        const std::int64_t last = std::min(radius, radius - skew);
        for (std::int64_t q = std::max(-radius, -radius - skew); q <= last; ++q) {
            if (!test(to_cell(geometry, middle + Axial{q, r}))) return false;
        }
    }
    return true;
}

/// Refuses with `bad_radius`.
void check_radius(std::string_view what, std::int32_t radius, std::int32_t most);

}  // namespace strake::lattice
