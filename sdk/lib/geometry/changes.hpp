// What an Overlay holds, and reading a Ground through it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include <strake/ground.hpp>

namespace strake {
namespace lattice {

/// What closes a cell to walking: 0 nothing, then the ranks, then this.
inline constexpr std::uint8_t solid = max_rank + 1;

constexpr std::uint8_t level_of(Obstacle obstacle) {
    if ((obstacle.flags & closed_to_walking) == 0) return 0;
    return obstacle.rank == 0 || obstacle.rank > max_rank ? solid : obstacle.rank;
}

/// All that an overlay says about one cell.
struct Change {
    /// How many obstacles have each level, from 1 on.
    std::array<std::uint32_t, solid> walking{};
    std::uint32_t shots = 0;
    std::uint32_t sight = 0;
    std::optional<std::uint8_t> replacement;

    /// The highest, not counting one obstacle of the level `own`.
    std::uint8_t level(std::uint8_t own = 0) const {
        for (std::uint8_t at = solid; at > 0; --at) {
            if (walking[at - 1U] > (at == own ? 1U : 0U)) return at;
        }
        return 0;
    }
    std::uint8_t flags() const {
        return static_cast<std::uint8_t>((level() != 0 ? closed_to_walking : 0) |
                                         (shots != 0 ? closed_to_shots : 0) |
                                         (sight != 0 ? closed_to_sight : 0));
    }
    bool affects_sight() const { return sight != 0 || replacement.has_value(); }
    bool operator==(const Change&) const = default;
};

/// A summary of the changes in bits, in lines that grow as they are needed.
class Marks {
public:
    struct Word {
        std::uint64_t changed = 0;
        /// Closed or open to walking, whatever the Grid says.
        std::uint64_t closed = 0;
        std::uint64_t opened = 0;
    };

    void set(std::int32_t line, std::int32_t place, const Change& change);
    /// The bits from `64 * index` on.
    Word word(std::int32_t line, std::int32_t index) const {
        if (static_cast<std::size_t>(line) >= lines_.size()) return {};
        const auto& words = lines_[static_cast<std::size_t>(line)];
        const auto at = static_cast<std::size_t>(index);
        return at < words.size() ? words[at] : Word{};
    }
    bool is_changed(std::int32_t line, std::int32_t place) const {
        return ((word(line, place >> 6).changed >> (place & 63)) & 1U) != 0;
    }

private:
    std::vector<std::vector<Word>> lines_;
};

}  // namespace lattice

struct detail::OverlayChanges {
    std::unordered_map<std::int32_t, lattice::Change> cells;
    /// Both ways, for searches. Most reads hash nothing.
    lattice::Marks rows;
    lattice::Marks columns;
    /// How many obstacles have each level, from 1 on.
    std::array<std::size_t, lattice::solid> levels{};
    /// How many replacements are open to walking. With any, the Grid's regions prove nothing.
    std::size_t openings = 0;
    /// How many cells have a replacement or an obstacle to sight. Most obstacles hide nothing.
    std::size_t sight_changes = 0;

    static std::int32_t key_of(Cell cell) { return (cell.y * max_grid_side) + cell.x; }
    const lattice::Change* find(Cell cell) const {
        return rows.is_changed(cell.y, cell.x) ? &cells.find(key_of(cell))->second : nullptr;
    }
};

namespace lattice {

/// Null outside the map.
inline const Change* change_at(const Ground& ground, Cell cell) {
    const detail::OverlayChanges* changes = detail::changes_of(ground);
    return changes != nullptr && ground.grid().contains(cell) ? changes->find(cell) : nullptr;
}

inline std::uint8_t static_flags(const Grid& grid, Cell cell, const Change* change) {
    return change != nullptr && change->replacement ? *change->replacement : grid.flags(cell);
}

inline std::uint8_t flags_at(const Ground& ground, Cell cell) {
    const Change* change = change_at(ground, cell);
    const std::uint8_t fixed = static_flags(ground.grid(), cell, change);
    return change != nullptr ? fixed | change->flags() : fixed;
}

/// The ground as one body meets it, which stands at `from`.
class Footing {
public:
    /// Refuses with `bad_radius`.
    Footing(const Ground& ground, const Body& body, Cell from);

    const Ground& ground() const { return ground_; }
    std::int32_t radius() const { return radius_; }
    Cell from() const { return from_; }

    std::uint8_t level(Cell cell) const {
        const Change* change = change_at(ground_, cell);
        if ((static_flags(ground_.grid(), cell, change) & closed_to_walking) != 0) return solid;
        if (change == nullptr) return 0;
        const bool under = own_ != 0 && ground_.grid().distance(from_, cell) <= radius_;
        return change->level(under ? own_ : 0);
    }
    /// A cell under the body at `at` whose level is above `rank`.
    std::optional<Cell> blocker(Cell at, std::uint8_t rank) const;
    /// The same for all that a step between neighbours needs.
    std::optional<Cell> blocker(Cell from, Cell to, std::uint8_t rank) const;
    bool fits(Cell at, std::uint8_t rank) const {
        return radius_ == 0 ? level(at) <= rank : !blocker(at, rank);
    }

private:
    Ground ground_;
    std::int32_t radius_;
    std::uint8_t own_;
    Cell from_;
};

}  // namespace lattice
}  // namespace strake
