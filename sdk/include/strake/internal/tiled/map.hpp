// A Tiled map as its files describe it, before any of it is given a meaning. Link
// strake::tiled.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <strake/internal/tiled/document.hpp>
#include <strake/internal/tiled/tilesets.hpp>

namespace strake::tiled {

/// A finite layer is one chunk.
struct TiledChunk {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t width = 0;
    std::int32_t height = 0;
    /// Still encoded. It borrows from the Document.
    std::string_view data{};
    std::size_t offset = 0;
};

enum class Shape : std::uint8_t { rectangle, point, ellipse, capsule, polygon, line, tile };

/// With what it inherits from its template and its tile.
struct TiledObject {
    /// 0 in files too old to have ids.
    std::int32_t id = 0;
    std::string name{};
    std::string type{};
    Shape shape = Shape::rectangle;
    Pixels position{};
    Pixels size{};
    /// Where in its rectangle `position` lies, as fractions of `size`.
    Pixels anchor{};
    /// In degrees, clockwise round `position`.
    double rotation = 0;
    /// From `position`.
    std::vector<Pixels> corners{};
    Value properties{};
    /// Whether it shows a tile that has collision shapes.
    bool has_shapes = false;
    TileRef tile{};
    bool visible = true;
    double opacity = 1;
    std::size_t offset = 0;
};

/// A layer of tiles, of objects or of one image, or a group.
struct TiledLayer {
    std::int32_t id = 0;
    std::string name{};
    std::string type{};
    /// Its group, as an index of TiledMap::layers.
    std::optional<std::size_t> group{};
    /// In pixels on the screen, with those of its groups.
    Pixels shift{};
    Value properties{};
    bool of_tiles = false;
    std::string_view encoding{};
    std::string_view compression{};
    std::vector<TiledChunk> chunks{};
    std::vector<TiledObject> objects{};
    TiledImage image{};
    bool repeats_x = false;
    bool repeats_y = false;
    /// These three take in those of its groups.
    bool visible = true;
    double opacity = 1;
    std::uint32_t tint = 0xffffffff;
};

/// Borrows from its Document.
struct TiledMap {
    const Document* document = nullptr;
    std::string orientation{};
    bool infinite = false;
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::int32_t tile_width = 0;
    std::int32_t tile_height = 0;
    /// Of hexagonal maps.
    std::int32_t hex_side = 0;
    bool staggers_columns = false;
    bool staggers_even = false;
    /// Of oblique maps.
    Pixels skew{};
    Value properties{};
    std::optional<std::uint32_t> background{};
    Tilesets tilesets{};
    /// In file order, each group before its layers.
    std::vector<TiledLayer> layers{};
    /// A line for each tileset and template that does not exist.
    std::vector<std::string> missing{};

    /// Row by row, flip bits included. Refuses with `bad_map`.
    std::vector<std::uint32_t> tiles_of(const TiledLayer& layer, const TiledChunk& chunk) const;
};

/// Opens the map's tilesets and templates, but no image. Refuses with `bad_map`, naming the place.
TiledMap read_tiled(const Document& document, std::size_t bytes_left,
                    ReadLinked read = read_from_disk);

}  // namespace strake::tiled
