// Cells and the static terrain of a map, shared by server and client. Link strake::geometry.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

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

/// How cells adjoin. On a square grid each has eight neighbours, and a diagonal step costs √2 and
/// needs both cells beside it open.
enum class Geometry : std::uint8_t { square };
std::string_view name_of(Geometry geometry);

/// The bits of a cell's flags.
inline constexpr std::uint8_t closed_to_walking = 1;

inline constexpr std::int32_t max_grid_side = 16384;
inline constexpr std::int64_t max_grid_cells = std::int64_t{2048} * 2048;

/// Refuses with `bad_grid` unless a grid may have this size.
void check_grid_size(std::int64_t width, std::int64_t height);

/// The bytes that Grid reads, from each cell's flags, row by row. Refuses with `bad_grid`.
std::string make_grid(Geometry geometry, std::int32_t width, std::int32_t height,
                      std::span<const std::uint8_t> flags);

/// Reads a terrain resource in place; the bytes must outlive it. They are little-endian 32-bit
/// words: a Header, then for each cell its flags in the low 8 bits and its region above them.
class Grid {
public:
    /// Checks every cell, regions included. Refuses with `bad_grid`.
    explicit Grid(std::string_view bytes);
    /// In constant time, for bytes from `make_grid`. Damaged cells give wrong answers, but no read
    /// leaves the bytes.
    static Grid trusted(std::string_view bytes);

    std::string_view bytes() const { return bytes_; }
    Geometry geometry() const { return static_cast<Geometry>(header_.geometry); }
    std::int32_t width() const { return header_.width; }
    std::int32_t height() const { return header_.height; }
    /// How many cells are closed to walking.
    std::int64_t blocked() const { return header_.blocked; }
    /// 0 if no cell is open.
    std::uint32_t largest_region() const { return header_.largest_region; }

    bool contains(Cell cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < width() && cell.y < height();
    }
    std::uint8_t flags(Cell cell) const { return static_cast<std::uint8_t>(word(cell)); }
    /// False outside the map.
    bool is_open(Cell cell) const { return (word(cell) & closed_to_walking) == 0; }
    /// Cells with the same non-zero region are connected by walking.
    std::uint32_t region(Cell cell) const { return word(cell) >> flag_bits; }
    /// In steps, ignoring walls.
    std::int64_t distance(Cell from, Cell to) const;
    /// Whether one step leads from one open cell to the other.
    bool can_step(Cell from, Cell to) const;

private:
    struct Header {
        std::uint32_t magic;
        std::uint32_t version;
        std::uint32_t geometry;
        std::int32_t width;
        std::int32_t height;
        std::uint32_t blocked;
        std::uint32_t regions;
        std::uint32_t largest_region;
    };
    static constexpr unsigned flag_bits = 8;

    friend std::string make_grid(Geometry geometry, std::int32_t width, std::int32_t height,
                                 std::span<const std::uint8_t> flags);
    Grid() = default;

    std::uint32_t word(Cell cell) const {
        if (!contains(cell)) return closed_to_walking;
        const std::ptrdiff_t index = (std::ptrdiff_t{cell.y} * width()) + cell.x;
        const char* cells = bytes_.data() + sizeof(Header);
        std::uint32_t out = 0;
        std::memcpy(&out, cells + (index * std::ptrdiff_t{sizeof out}), sizeof out);
        return out;
    }

    Header header_{};
    std::string_view bytes_;
};

/// "[x, y]", for messages.
std::string to_text(Cell cell);

enum class RouteStatus : std::uint8_t { found, closed_start, closed_goal, unconnected, too_long };

struct Route {
    RouteStatus status = RouteStatus::found;
    double cost = 0;
    /// From the start to the goal, both included. Empty unless found.
    std::vector<Cell> cells{};
};

inline constexpr std::size_t default_search_limit = 500'000;

/// A cheapest route. It gives up as `too_long` after expanding `search_limit` cells. Time and
/// memory follow the cells searched, not the size of the map.
Route find_route(const Grid& grid, Cell from, Cell to,
                 std::size_t search_limit = default_search_limit);

}  // namespace strake
