// Rectangles of cells.
#pragma once

#include <algorithm>
#include <cstdint>

#include <strake/grid.hpp>

namespace strake::maps {

/// Both corners included.
struct Area {
    Cell first;
    Cell last;

    /// Holds every cell within `radius` steps of `centre` that some grid may have.
    static Area around(Cell centre, std::int64_t radius) {
        const auto clip = [](std::int64_t at) {
            return static_cast<std::int32_t>(std::clamp<std::int64_t>(at, -1, max_grid_side));
        };
        return {{clip(centre.x - radius), clip(centre.y - radius)},
                {clip(centre.x + radius), clip(centre.y + radius)}};
    }
    static Area between(Cell a, Cell b) {
        return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
    }
    static Area of(const Grid& ground) {
        return {{0, 0}, {ground.width() - 1, ground.height() - 1}};
    }

    /// May be empty.
    Area within(Area outer) const {
        return {{std::max(first.x, outer.first.x), std::max(first.y, outer.first.y)},
                {std::min(last.x, outer.last.x), std::min(last.y, outer.last.y)}};
    }
    bool empty() const { return first.x > last.x || first.y > last.y; }
    bool contains(Cell at) const {
        return at.x >= first.x && at.x <= last.x && at.y >= first.y && at.y <= last.y;
    }
};

/// Look-ups by neighbourhood divide a map into squares of this side.
inline constexpr std::int32_t bucket_side = 16;

constexpr Cell bucket_of(Cell at) {
    return {at.x / bucket_side, at.y / bucket_side};
}

}  // namespace strake::maps
