// The static terrain of a map, shared by server and client. Link strake::geometry.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

#include <strake/cell.hpp>

namespace strake {

inline constexpr std::int32_t max_grid_side = 16384;
inline constexpr std::int64_t max_grid_cells = std::int64_t{2048} * 2048;

/// Refuses with `bad_grid` unless a grid may have this size.
void check_grid_size(std::int64_t width, std::int64_t height);

/// The bytes that Grid reads, from each cell's flags, row by row. Refuses with `bad_grid`.
std::string make_grid(Geometry geometry, std::int32_t width, std::int32_t height,
                      std::span<const std::uint8_t> flags);

/// Reads a terrain resource in place; the bytes must outlive it. They are little-endian 32-bit
/// words: a Header, then for each cell its flags in the low 8 bits and its region above them.
/// Tables for searches follow.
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
    /// `closed_to_all` outside the map.
    std::uint8_t flags(Cell cell) const { return static_cast<std::uint8_t>(word(cell)); }
    /// False outside the map.
    bool is_open(Cell cell) const { return (word(cell) & closed_to_walking) == 0; }
    /// Cells with the same non-zero region are connected by walking.
    std::uint32_t region(Cell cell) const { return word(cell) >> flag_bits; }
    /// In steps, ignoring walls.
    std::int64_t distance(Cell from, Cell to) const {
        return strake::distance(geometry(), from, to);
    }
    /// Whether one step leads from one open cell to the other. A diagonal step needs both cells
    /// beside it open.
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
        if (!contains(cell)) return closed_to_all;
        const std::ptrdiff_t index = (std::ptrdiff_t{cell.y} * width()) + cell.x;
        const char* cells = bytes_.data() + sizeof(Header);
        std::uint32_t out = 0;
        std::memcpy(&out, cells + (index * std::ptrdiff_t{sizeof out}), sizeof out);
        return out;
    }

    Header header_{};
    std::string_view bytes_;
};

}  // namespace strake
