// The tables that end a square grid's bytes: a bit for each cell that is closed to walking, row by
// row and then column by column, so that a search can test 64 cells at once in any direction.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <string>

#include <strake/grid.hpp>

namespace strake::lattice {

/// One of the two tables. A closed line lies before the first and after the last, and each line
/// ends with at least one closed bit.
class Walls {
public:
    static Walls rows_of(const Grid& grid) {
        return {end_of(grid) - size_for(grid.geometry(), grid.width(), grid.height()),
                grid.width()};
    }
    static Walls columns_of(const Grid& grid) {
        return {end_of(grid) - table_size(grid.width(), grid.height()), grid.height()};
    }

    /// Of both tables, in bytes.
    static std::size_t size_for(Geometry geometry, std::int32_t width, std::int32_t height) {
        return is_hex(geometry) ? 0 : table_size(height, width) + table_size(width, height);
    }
    static void append(std::string& bytes, std::int32_t width, std::int32_t height,
                       std::span<const std::uint8_t> flags);

    /// How many cells a line has.
    std::int32_t length() const { return length_; }
    /// The bits from `64 * index` on.
    std::uint64_t word(std::int32_t line, std::int32_t index) const {
        std::uint64_t out = 0;
        std::memcpy(&out, bytes_ + (position(length_, line, index) * sizeof out), sizeof out);
        return out;
    }

private:
    Walls(const char* bytes, std::int32_t length) : bytes_(bytes), length_(length) {}

    static const char* end_of(const Grid& grid) { return std::to_address(grid.bytes().end()); }
    static std::size_t position(std::int32_t length, std::int32_t line, std::int32_t index) {
        const std::int32_t words = ((line + 1) * ((length >> 6) + 1)) + index;
        return static_cast<std::size_t>(words);
    }
    static std::size_t table_size(std::int32_t lines, std::int32_t length) {
        return position(length, lines + 1, 0) * sizeof(std::uint64_t);
    }

    const char* bytes_;
    std::int32_t length_;
};

}  // namespace strake::lattice
