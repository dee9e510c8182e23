// Cells and how they adjoin, whatever is on them. Link strake::geometry.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <strake/codec.hpp>

namespace strake {

/// Column and row, as Tiled numbers them. (0, 0) is top left.
struct Cell {
    std::int32_t x = 0;
    std::int32_t y = 0;
    auto operator<=>(const Cell&) const = default;
};

/// `[x, y]`
template <>
struct Codec<Cell> {
    static constexpr Kind kind = Kind::list;
    static std::string type() { return "cell"; }
    static View encode(Cell cell, Scratch scratch) { return scratch.list({cell.x, cell.y}); }
    static Cell decode(View value, strake_job* /*job*/) {
        if (value.kind() != Kind::list || value.size() != 2) {
            refuse("wrong_type", "expected a cell, as [x, y]");
        }
        return {strake::decode<std::int32_t>(value.at(0)),
                strake::decode<std::int32_t>(value.at(1))};
    }
};

/// "[x, y]", for messages.
std::string to_text(Cell cell);

/// The bits of a cell's flags.
inline constexpr std::uint8_t closed_to_walking = 1;
inline constexpr std::uint8_t closed_to_shots = 2;
inline constexpr std::uint8_t closed_to_sight = 4;
inline constexpr std::uint8_t closed_to_all = closed_to_walking | closed_to_shots | closed_to_sight;

/// Hexes are named by Tiled's `staggeraxis` and `staggerindex`. With x, tops are flat and the odd
/// or even columns lie half a cell lower. With y, tops are pointed and the odd or even rows lie
/// half a cell to the right.
enum class Geometry : std::uint8_t { square, hex_x_odd, hex_x_even, hex_y_odd, hex_y_even };
constexpr std::array<std::string_view, 5> names_of(Geometry /*any*/) {
    return {"square", "hex_x_odd", "hex_x_even", "hex_y_odd", "hex_y_even"};
}
std::string_view name_of(Geometry geometry);
std::optional<Geometry> geometry_named(std::string_view name);
constexpr bool is_hex(Geometry geometry) {
    return geometry != Geometry::square;
}

/// Counts clockwise. 0 is up, or up and to the right on hexes with pointed tops.
using Direction = std::uint8_t;

constexpr Direction direction_count(Geometry geometry) {
    return is_hex(geometry) ? 6 : 8;
}
/// A diagonal step costs √2, and any other 1.
constexpr bool is_diagonal(Geometry geometry, Direction direction) {
    return !is_hex(geometry) && direction % 2 == 1;
}
constexpr Direction opposite(Geometry geometry, Direction direction) {
    const Direction count = direction_count(geometry);
    return static_cast<Direction>((direction + (count / 2)) % count);
}

/// A direction beyond the count wraps around.
Cell neighbour(Geometry geometry, Cell cell, Direction direction);
/// Nothing unless the cells are neighbours.
std::optional<Direction> direction_between(Geometry geometry, Cell from, Cell to);
/// In steps, ignoring walls. Never less than the difference in x or in y.
std::int64_t distance(Geometry geometry, Cell from, Cell to);

inline constexpr std::int32_t max_radius = 256;
/// The cells within `radius` steps, row by row, whether or not a map has them: what a body of that
/// radius covers. Refuses with `bad_radius` unless it is from 0 to `max_radius`.
std::vector<Cell> cells_within(Geometry geometry, Cell centre, std::int32_t radius);

/// A place on the plane: x to the right, y down. A step that costs 1 is 1 long.
struct Point {
    double x = 0;
    double y = 0;
    bool operator==(const Point&) const = default;
};

/// Cell (0, 0) is centred on the origin, unless it is in a shifted row or column.
Point centre_of(Geometry geometry, Cell cell);
/// The cell with the nearest centre. A point beyond all cells, or not a number, gives a far cell.
Cell cell_at(Geometry geometry, Point point);

/// Facings are degrees clockwise from up, 0 to 359.
std::int32_t facing_of(Geometry geometry, Direction direction);
/// From centre to centre; 0 for the same cell.
std::int32_t facing_towards(Geometry geometry, Cell from, Cell to);
/// The direction nearest to any number of degrees; of two, the clockwise one.
Direction direction_of(Geometry geometry, std::int32_t facing);

}  // namespace strake
