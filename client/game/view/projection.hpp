// From the plane on which the rules measure to a map's own pixels, and back.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include <strake/cell.hpp>

#include "game/frontend/shapes.hpp"

namespace strake::game {

inline Vec vec_of(Point point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

/// A rectangle of cells, both corners included.
struct CellRange {
    Cell first;
    Cell last{-1, -1};

    std::int32_t width() const { return last.x - first.x + 1; }
    std::int32_t height() const { return last.y - first.y + 1; }
    std::size_t size() const { return width() > 0 && height() > 0 ? index_of(last) + 1 : 0; }
    bool contains(Cell cell) const {
        return cell.x >= first.x && cell.y >= first.y && cell.x <= last.x && cell.y <= last.y;
    }
    std::size_t index_of(Cell cell) const {
        return static_cast<std::size_t>((std::int64_t{cell.y - first.y} * width()) + cell.x -
                                        first.x);
    }
    /// Row by row.
    template <class Body>
    void each(const Body& body) const {
        for (std::int32_t y = first.y; y <= last.y; ++y) {
            for (std::int32_t x = first.x; x <= last.x; ++x) body(Cell{x, y});
        }
    }
    static CellRange around(Cell cell, std::int32_t radius) {
        return {{cell.x - radius, cell.y - radius}, {cell.x + radius, cell.y + radius}};
    }
    CellRange grown(std::int32_t by) const {
        return {{first.x - by, first.y - by}, {last.x + by, last.y + by}};
    }
    CellRange within(const CellRange& other) const {
        return {{std::max(first.x, other.first.x), std::max(first.y, other.first.y)},
                {std::min(last.x, other.last.x), std::min(last.y, other.last.y)}};
    }
    static CellRange of_size(std::int32_t width, std::int32_t height) {
        return {{0, 0}, {width - 1, height - 1}};
    }
    bool operator==(const CellRange&) const = default;
};

struct Outline {
    std::array<Vec, 6> points{};
    std::size_t count = 0;
    std::span<const Vec> corners() const { return {points.data(), count}; }
};

/// The least rectangle round some points, of which there is at least one.
Rect bounds_round(std::span<const Vec> points);

class Projection {
public:
    /// With regular cells that lie 32 pixels apart.
    explicit Projection(Geometry geometry = Geometry::square);
    /// From the centres of the cells [0, 0], [2, 0] and [0, 2], in pixels.
    Projection(Geometry geometry, Point first, Point right, Point below);

    Geometry geometry() const { return geometry_; }
    Vec to_pixels(Point plane) const { return vec_of(place(plane)); }
    Point to_plane(Vec pixels) const;
    Vec centre(Cell cell) const { return to_pixels(centre_of(geometry_, cell)); }
    Cell cell_under(Vec pixels) const { return cell_at(geometry_, to_plane(pixels)); }
    /// Clockwise, in pixels, from the corner that follows the direction 0. Neighbours agree exactly
    /// on the corners that they share.
    Outline outline(Cell cell) const;
    /// The shorter of the two steps across and down the plane, in pixels.
    float step() const;
    /// What a facing looks like on the screen.
    int facing_on_screen(double degrees) const;
    /// At least the cells that touch a rectangle of pixels, whether or not a map has them.
    CellRange cells_in(const Rect& pixels) const;
    /// The pixels round the cells.
    Rect bounds(const CellRange& cells) const;

private:
    Point place(Point plane) const;
    void measure_corners();

    Geometry geometry_;
    Point origin_;
    Point across_;
    Point down_;
    /// From a cell's centre, on the plane.
    std::vector<Point> corners_;
};

}  // namespace strake::game
