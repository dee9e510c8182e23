// Grids drawn as text, and random scenes with a slow but plain model to check the library against.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include <strake/route.hpp>

namespace strake::testing_geometry {

inline constexpr std::array all_geometries{Geometry::square, Geometry::hex_x_odd,
                                           Geometry::hex_x_even, Geometry::hex_y_odd,
                                           Geometry::hex_y_even};

/// `.` is open, `=` a window, `~` water and `*` smoke. Anything else is a wall.
std::string draw(const std::vector<std::string>& rows, Geometry geometry = Geometry::square);

/// The same numbers with every standard library.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}
    std::int32_t below(std::int32_t count) {
        return static_cast<std::int32_t>(engine_() % static_cast<std::uint32_t>(count));
    }
    bool chance(std::int32_t percent) { return below(100) < percent; }

private:
    std::mt19937 engine_;
};

/// Keeps an Overlay, and beside it plain lists of what was done to each cell.
class Scene {
public:
    /// With `walls` percent of its cells closed, and `changes` random changes.
    Scene(Dice& dice, Geometry geometry, Cell size, std::int32_t walls, std::int32_t changes);
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;

    Ground ground() const { return {grid_, overlay_}; }
    Overlay& overlay() { return overlay_; }
    Cell any_cell(Dice& dice) const {
        return {dice.below(grid_.width()), dice.below(grid_.height())};
    }
    /// Adds or removes an obstacle, or replaces or restores static flags.
    void change(Dice& dice);

    std::uint8_t static_flags(Cell cell) const;
    std::uint8_t flags(Cell cell) const;
    bool fits(Cell at, std::int32_t radius, std::uint8_t rank) const;
    bool can_step(Cell from, Cell to, std::int32_t radius, std::uint8_t rank) const;
    /// By Dijkstra's algorithm.
    std::optional<double> cheapest(Cell from, const std::vector<Cell>& goals,
                                   const RouteOptions& options, std::uint8_t rank) const;

private:
    struct Contents {
        std::optional<std::uint8_t> replacement;
        std::vector<Obstacle> obstacles;
    };
    std::size_t index_of(Cell cell) const;

    std::string bytes_;
    Grid grid_;
    Overlay overlay_;
    std::vector<Contents> contents_;
};

}  // namespace strake::testing_geometry
