// What a map's Tiled file shows, ready to draw. Lengths are in the map's pixels.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "game/art/art.hpp"
#include "game/view/lighting.hpp"
#include "game/view/stamp.hpp"

namespace strake::tiled {
struct TiledMap;
struct TiledImage;
}  // namespace strake::tiled

namespace strake::game {

/// Under the critters, among them, or over them.
enum class Depth : std::uint8_t { ground, standing, above };

/// Its sprites are good until `Art::open`.
struct MapPicture {
    /// By their ids in the file, the static items that are not to be drawn.
    using Hidden = std::set<std::int64_t>;

    struct Frame {
        Sprite sprite;
        /// Since the animation began.
        Millis end{0};
    };
    struct Tile {
        /// About a cell's centre, or an object's place on the map.
        Stamp stamp;
        Rect bounds;
        /// Empty unless it is animated.
        std::vector<Frame> frames{};

        Stamp at(Millis now) const;
    };
    struct Object {
        Tile tile;
        std::int64_t id = 0;
        /// Where it meets the ground.
        float foot = 0;
    };
    struct Layer {
        Depth depth = Depth::ground;
        Vec shift{};
        Color tint{};
        /// For each cell, row by row, an index of `tiles`, or 0. Empty if it has none.
        std::vector<std::uint32_t> cells{};
        /// The id that a tile on its first cell has as a static item.
        std::int64_t first_id = 0;
        /// What its tiles cover, about a cell's centre.
        Rect spread{};
        std::vector<Object> objects{};
        std::optional<Sprite> image{};
        bool repeats_x = false;
        bool repeats_y = false;
    };
    struct Light {
        Lamp lamp;
        std::int64_t id = 0;
    };
    /// `foot` is the height on the map by which it is sorted.
    using Visit = std::function<void(const Stamp& stamp, float foot)>;

    Projection projection{Geometry::square};
    CellRange cells;
    Color background{0, 0, 0};
    /// In place of the daylight, at every hour.
    std::optional<Color> ambient;
    std::vector<Tile> tiles{1};
    /// From the bottom up.
    std::vector<Layer> layers;
    /// From the top of the map down.
    std::vector<Light> lights;

    /// What overlaps `window`, in the order of drawing.
    void each(Depth depth, const Rect& window, const Hidden& hidden, Millis now,
              const Visit& visit) const;
    /// Adds at least those that may light `window`.
    void add_lamps(const Rect& window, const Hidden& hidden, std::vector<Lamp>& lamps) const;
};

/// Gives the name by which the art's sprites know an image.
using NameImage = std::function<std::string(const tiled::TiledImage&)>;

/// Nothing if the file has another shape than `grid`. It has no layers if not one of its images can
/// be read. Refuses with `bad_map`.
std::optional<MapPicture> picture_of(const tiled::TiledMap& map, const Grid& grid, Art& art,
                                     const NameImage& name_image);

}  // namespace strake::game
