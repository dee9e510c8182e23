// From the plane on which the rules measure to a map's own pixels, and back.
#pragma once

#include <vector>

#include <strake/cell.hpp>

namespace strake::game {

/// A rectangle of cells, both corners included.
struct CellRange {
    Cell first;
    Cell last{-1, -1};

    std::int32_t width() const { return last.x - first.x + 1; }
    std::int32_t height() const { return last.y - first.y + 1; }
    std::size_t size() const { return index_of(last) + 1; }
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
    bool operator==(const CellRange&) const = default;
};

class Projection {
public:
    /// With regular cells that lie 32 pixels apart.
    explicit Projection(Geometry geometry = Geometry::square);
    /// From the centres of the cells [0, 0], [2, 0] and [0, 2], in pixels.
    Projection(Geometry geometry, Point first, Point right, Point below);

    Geometry geometry() const { return geometry_; }
    Point to_pixels(Point plane) const;
    Point to_plane(Point pixels) const;
    Point centre(Cell cell) const { return to_pixels(centre_of(geometry_, cell)); }
    Cell cell_under(Point pixels) const { return cell_at(geometry_, to_plane(pixels)); }
    /// Clockwise, in pixels, with the cell shrunk to `share` of its size.
    std::vector<Point> outline(Cell cell, double share = 1) const;
    /// The shorter of the two steps across and down the plane, in pixels.
    double step() const;
    /// What a facing looks like on the screen.
    double facing_on_screen(double degrees) const;
    /// At least the cells that touch a rectangle of pixels, whether or not a map has them.
    CellRange cells_in(Point low, Point high) const;

private:
    Geometry geometry_;
    Point origin_;
    Point across_;
    Point down_;
};

}  // namespace strake::game
