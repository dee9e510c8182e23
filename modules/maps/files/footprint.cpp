#include "footprint.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace strake::map_files {
namespace {

bool in_polygon(const std::vector<Pixels>& corners, Pixels point) {
    bool inside = false;
    Pixels from = corners.back();
    for (const Pixels to : corners) {
        if ((from.y > point.y) != (to.y > point.y) &&
            point.x < from.x + ((to.x - from.x) * (point.y - from.y) / (to.y - from.y))) {
            inside = !inside;
        }
        from = to;
    }
    return inside;
}

/// An object's shape, in its own coordinates and in the map's.
class Outline {
public:
    Outline(const TiledObject& object, Pixels shift, const Lattice& lattice)
        : lattice_(lattice),
          shape_(object.shape),
          origin_(object.position + lattice.from_screen(shift)),
          angle_(std::fmod(object.rotation, 360) * std::numbers::pi / 180),
          size_(object.size),
          corners_(object.corners) {
        Pixels anchor = object.anchor;
        if (shape_ == Shape::tile && lattice.is_isometric()) {
            // The picture stands upright, with its foot on the lowest corner of one cell.
            size_ = lattice.pitch();
            anchor = {1, 1};
        }
        if (shape_ == Shape::point) size_ = {};
        const Pixels first{-anchor.x * size_.x, -anchor.y * size_.y};
        middle_ = first + (size_ * 0.5);
        if (!corners_.empty()) return;
        corners_ = {first, first + Pixels{size_.x, 0}, first + size_, first + Pixels{0, size_.y}};
    }

    std::vector<Cell> cells_inside(Budget& budget) const {
        Pixels low = to_map(corners_.front());
        Pixels high = low;
        for (const Pixels corner : corners_) {
            const Pixels at = to_map(corner);
            low = {std::min(low.x, at.x), std::min(low.y, at.y)};
            high = {std::max(high.x, at.x), std::max(high.y, at.y)};
        }
        const Cell first = lattice_.cell_at(low);
        const Cell last = lattice_.cell_at(high);
        const std::int32_t left = std::max(first.x - 1, 0);
        const std::int32_t right = std::min(last.x + 2, lattice_.width());
        const std::int32_t bottom = std::min(last.y + 2, lattice_.height());
        const std::int64_t cost = shape_ == Shape::polygon ? std::ssize(corners_) : 1;
        std::vector<Cell> cells;
        for (std::int32_t y = std::max(first.y - 1, 0); y < bottom && left < right; ++y) {
            budget.spend(cost * (right - left));
            for (std::int32_t x = left; x < right; ++x) {
                if (holds(turned(lattice_.centre_of({x, y}) - origin_, -angle_))) {
                    cells.push_back({x, y});
                }
            }
        }
        const Cell under_middle = lattice_.cell_at((low + high) * 0.5);
        if (cells.empty() && lattice_.contains(under_middle)) cells.push_back(under_middle);
        return cells;
    }

    std::vector<Cell> cells_crossed(Budget& budget) const {
        const double stride = std::min(lattice_.pitch().x, lattice_.pitch().y) / 4;
        std::vector<Cell> cells;
        Pixels from = to_map(corners_.front());
        for (const Pixels corner : corners_) {
            const Pixels way = to_map(corner) - from;
            const double strides = std::ceil(std::hypot(way.x, way.y) / stride) + 1;
            const auto samples = static_cast<std::int64_t>(std::fmin(strides, max_object_cells));
            budget.spend(samples + 1);
            for (std::int64_t at = 0; at < samples; ++at) {
                const double part = (static_cast<double>(at) + 0.5) / strides;
                const Cell cell = lattice_.cell_at(from + (way * part));
                if (lattice_.contains(cell)) cells.push_back(cell);
            }
            from = from + way;
        }
        std::ranges::sort(cells, {}, [&](Cell cell) { return lattice_.index_of(cell); });
        cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
        return cells;
    }

private:
    Pixels turned(Pixels step, double angle) const {
        if (angle == 0) return step;
        const Pixels seen = lattice_.to_screen(step);
        const Pixels across{std::cos(angle), std::sin(angle)};
        return lattice_.from_screen((across * seen.x) + (Pixels{-across.y, across.x} * seen.y));
    }

    Pixels to_map(Pixels own) const { return origin_ + turned(own, angle_); }

    bool holds(Pixels own) const {
        const Pixels half = size_ * 0.5;
        const Pixels off = own - middle_;
        if (shape_ == Shape::ellipse) return std::hypot(off.x / half.x, off.y / half.y) <= 1;
        if (shape_ == Shape::capsule) {
            const double radius = std::min(half.x, half.y);
            return std::hypot(std::max(std::abs(off.x) - half.x + radius, 0.0),
                              std::max(std::abs(off.y) - half.y + radius, 0.0)) <= radius;
        }
        return in_polygon(corners_, own);
    }

    const Lattice& lattice_;
    Shape shape_;
    Pixels origin_;
    double angle_;
    Pixels size_;
    Pixels middle_;
    std::vector<Pixels> corners_;
};

}  // namespace

bool is_line(const TiledObject& object) {
    return object.shape == Shape::line ||
           (object.shape == Shape::rectangle && (object.size.x == 0) != (object.size.y == 0));
}

std::vector<Cell> footprint_of(const TiledObject& object, Pixels shift, const Lattice& lattice,
                               Budget& cells) {
    const Outline outline{object, shift, lattice};
    return is_line(object) ? outline.cells_crossed(cells) : outline.cells_inside(cells);
}

}  // namespace strake::map_files
