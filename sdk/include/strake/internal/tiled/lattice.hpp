// Where a Tiled map's cells lie among its pixels.
#pragma once

#include <vector>

#include <strake/grid.hpp>
#include <strake/internal/tiled/limits.hpp>
#include <strake/internal/tiled/map.hpp>

namespace strake::tiled {

/// Points are in the pixels that objects are measured in; cells are those of the resulting grid.
class Lattice {
public:
    /// Refuses with `bad_map`: an orientation that is not supported, or too large a grid.
    explicit Lattice(const TiledMap& map);

    Geometry geometry() const { return geometry_; }
    std::int32_t width() const { return width_; }
    std::int32_t height() const { return height_; }
    bool contains(Cell cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_;
    }
    std::size_t index_of(Cell cell) const {
        return static_cast<std::size_t>((std::int64_t{cell.y} * width_) + cell.x);
    }
    /// Names a tile of a layer. It is above the ids of objects, and short of 2^53, which any JSON
    /// reader holds exactly.
    std::int64_t id_of(std::int64_t layer_id, Cell cell) const {
        constexpr std::int64_t per_layer = std::int64_t{1} << 32U;
        constexpr std::int64_t layers = 1'000'000;
        return (((layer_id % layers) + 1) * per_layer) + static_cast<std::int64_t>(index_of(cell));
    }

    /// The cell of Tiled's column and row. What lies far outside comes out just outside.
    Cell cell_of(double column, double row) const;
    Cell cell_at(Pixels point) const;
    Pixels centre_of(Cell cell) const;
    /// The distance between columns, and between rows.
    Pixels pitch() const { return pitch_; }
    bool is_isometric() const { return isometric_; }

    /// For differences between points: layers are shifted, and objects rotated, on the screen.
    Pixels to_screen(Pixels step) const;
    Pixels from_screen(Pixels step) const;

private:
    void measure_hexes(const TiledMap& map);
    void find_bounds(const TiledMap& map);

    Geometry geometry_ = Geometry::square;
    bool isometric_ = false;
    Pixels pitch_;
    Pixels first_centre_;
    /// What moves each staggered column or row, and which those are.
    Pixels stagger_;
    std::int64_t staggered_parity_ = 0;
    /// Where the two axes point on the screen.
    Pixels across_{1, 0};
    Pixels down_{0, 1};
    std::int64_t left_ = 0;
    std::int64_t top_ = 0;
    std::int32_t width_ = 0;
    std::int32_t height_ = 0;
};

}  // namespace strake::tiled
