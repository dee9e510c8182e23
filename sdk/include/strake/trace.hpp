// Straight lines for sight and shots. Link strake::geometry.
//
// A line runs from centre to centre, a step at a time. Where it runs exactly between two cells it
// may lean to either side, and is clear if one side is. It does not pass between two closed squares
// that touch at a corner.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <strake/ground.hpp>

namespace strake {

/// Whether no cell between the two has any of `flags`. The ends do not count, so a wall can be
/// seen. The same both ways, and false if an end is outside the map. Allocates nothing.
bool is_clear(const Ground& ground, Cell from, Cell to, std::uint8_t flags);

inline bool can_see(const Ground& ground, Cell from, Cell to) {
    return is_clear(ground, from, to, closed_to_sight);
}

struct TraceOptions {
    /// What stops the line.
    std::uint8_t flags = closed_to_shots;
    /// How many steps it goes, short of `to` or beyond it. As far as `to` if absent.
    std::optional<std::int32_t> range{};
    /// Obstacles within these distances of `from` and `to` are the shooter's and the target's own
    /// bodies, and stop nothing. Static terrain there does, and so does what is on `to` itself.
    std::int32_t from_radius = 0;
    std::int32_t to_radius = 0;
};

struct Trace {
    /// The cells passed, in order, from `from` on. Each adjoins the one before.
    std::vector<Cell> cells{};
    /// The closed cell that ended it, which is not among `cells`. It may be outside the map, or
    /// `to`.
    std::optional<Cell> hit{};
    /// Whether nothing stopped it before `to`, which may itself be closed.
    bool reached = false;
};

/// With the default range and radii, `reached` equals `is_clear`. Passes no cell if `from` is
/// outside the map.
Trace trace(const Ground& ground, Cell from, Cell to, const TraceOptions& options = {});

}  // namespace strake
