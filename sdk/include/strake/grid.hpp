// Cells and the static terrain of a map, shared by server and client. Link strake::geometry.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <strake/codec.hpp>

namespace strake {

/// (0, 0) is top left.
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

/// Reads a terrain resource in place; the bytes must outlive it.
class Grid {
public:
    /// Refuses with `bad_grid`.
    explicit Grid(std::string_view bytes);

    std::int32_t width() const;
    std::int32_t height() const;
    bool contains(Cell cell) const;
    /// False outside the map.
    bool is_open(Cell cell) const;
    /// Cells with the same non-zero region are connected by walking.
    std::uint32_t region(Cell cell) const;
    /// In steps, ignoring walls.
    std::int64_t distance(Cell from, Cell to) const;
};

}  // namespace strake
