// One instance of a map: the shared Grid with that instance's changes laid over it. Link
// strake::geometry.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include <strake/grid.hpp>

namespace strake {

inline constexpr std::uint8_t max_rank = 3;
inline constexpr std::int32_t max_body_radius = 8;

/// What a manual block or an entity does to each cell that it covers.
struct Obstacle {
    std::uint8_t flags = 0;
    /// If from 1 to `max_rank`, a route may lead through it as a last resort, lower ranks first:
    /// doors 1, critters 2. It closes the cell to a step all the same.
    std::uint8_t rank = 0;
    bool operator==(const Obstacle&) const = default;
};

class Ground;

namespace detail {
struct OverlayChanges;
/// Null until the first change.
inline const OverlayChanges* changes_of(const Ground& ground);
}  // namespace detail

/// How an instance differs from its Grid. It knows no Grid, so it outlives a reload of one. A
/// change to a cell takes constant time, and the order of changes does not matter. Cells that no
/// grid can have are ignored. Any number of threads may read it while none changes it.
class Overlay {
public:
    Overlay();
    Overlay(const Overlay& other);
    Overlay(Overlay&& other) noexcept;
    Overlay& operator=(Overlay other) noexcept;
    ~Overlay();

    /// Obstacles are counted, so a cell opens when the last one goes. A rank above `max_rank`
    /// counts as 0.
    void add(Cell cell, Obstacle obstacle);
    /// Undoes one `add` with the same arguments.
    void remove(Cell cell, Obstacle obstacle);
    /// The same for each cell of a body.
    void add(Geometry geometry, Cell centre, std::int32_t radius, Obstacle obstacle);
    void remove(Geometry geometry, Cell centre, std::int32_t radius, Obstacle obstacle);

    /// Stands in for the Grid's flags at a cell, as when a static item is removed. Nothing brings
    /// the Grid's back. Obstacles count on top of either.
    void replace(Cell cell, std::optional<std::uint8_t> flags);

private:
    friend const detail::OverlayChanges* detail::changes_of(const Ground& ground);

    std::unique_ptr<detail::OverlayChanges> changes_;
};

/// Who is walking.
struct Body {
    /// It covers the cells within so many steps of its own, up to `max_body_radius`.
    std::int32_t radius = 0;
    /// What it has itself added to the overlay around the cell that it starts from, so that it is
    /// not in its own way.
    Obstacle own{};
};

/// A cheap view. The Grid's bytes and the Overlay must outlive it.
class Ground {
public:
    Ground(const Grid& grid) : grid_(grid) {}  // NOLINT(google-explicit-constructor)
    Ground(const Grid& grid, const Overlay& overlay) : grid_(grid), overlay_(&overlay) {}
    Ground(const Grid& grid, const Overlay&& overlay) = delete;

    const Grid& grid() const { return grid_; }
    Geometry geometry() const { return grid_.geometry(); }

    /// With every obstacle. `closed_to_all` outside the map.
    std::uint8_t flags(Cell cell) const;
    /// With replacements, but no obstacle.
    std::uint8_t static_flags(Cell cell) const;
    bool is_open(Cell cell) const { return (flags(cell) & closed_to_walking) == 0; }

    /// Whether every cell that a body would cover at `at` is open. Refuses with `bad_radius`.
    bool fits(Cell at, std::int32_t radius = 0) const;
    /// The same for a body that now stands at `from`.
    bool fits(Cell at, const Body& body, Cell from) const;
    /// Whether the cells are neighbours and the body fits at `to`, and for a diagonal step at both
    /// cells beside it. It need not fit at `from`.
    bool can_step(Cell from, Cell to, const Body& body = {}) const;

private:
    friend const detail::OverlayChanges* detail::changes_of(const Ground& ground);

    Grid grid_;
    const Overlay* overlay_ = nullptr;
};

inline const detail::OverlayChanges* detail::changes_of(const Ground& ground) {
    return ground.overlay_ != nullptr ? ground.overlay_->changes_.get() : nullptr;
}

}  // namespace strake
