// The cells that an eye or a lamp reaches past the walls.
#pragma once

#include <vector>

#include <strake/ground.hpp>

#include "game/view/progress.hpp"
#include "game/view/projection.hpp"

namespace strake::game {

/// A value for each cell of a range.
template <class T>
struct CellMap {
    CellRange range{};
    std::vector<T> values{};

    static CellMap over(const CellRange& cells) { return {cells, std::vector<T>(cells.size())}; }
    T& operator[](Cell cell) { return values[range.index_of(cell)]; }
    /// The default outside the range.
    T at(Cell cell) const { return range.contains(cell) ? values[range.index_of(cell)] : T{}; }
};

/// Its lines are those of the server's sight. They are traced only when the origin or the walls
/// change, and the new shadows then fade in.
class Reach {
public:
    static constexpr Millis fade_time{220};

    struct Origin {
        Cell cell;
        std::int32_t radius = 0;
        /// Another number means other walls.
        std::uint64_t walls = 0;
        bool through_walls = false;
        bool operator==(const Origin&) const = default;
    };

    /// Whether `at` may now give other values.
    bool update(const Ground& ground, const Origin& origin, Millis now);
    const CellRange& range() const { return latest_.range; }
    /// From 0 to 1. Shadows have soft edges, and a thick wall shows a little way in.
    float at(Cell cell) const;
    /// Whether the latest line to the cell is clear.
    bool is_clear(Cell cell) const { return clear_.at(cell) != 0; }

private:
    void trace_lines(const Ground& ground);

    Origin origin_;
    CellMap<std::uint8_t> clear_;
    CellMap<float> latest_;
    CellMap<float> before_;
    Millis traced_ = long_ago;
    float share_ = 1;
};

}  // namespace strake::game
