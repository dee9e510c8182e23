// The tilesets and templates that a Tiled map refers to.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <strake/codec.hpp>
#include <strake/internal/tiled/document.hpp>

namespace strake::tiled {

/// A place or a step.
struct Pixels {
    double x = 0;
    double y = 0;

    friend Pixels operator+(Pixels a, Pixels b) { return {a.x + b.x, a.y + b.y}; }
    friend Pixels operator-(Pixels a, Pixels b) { return {a.x - b.x, a.y - b.y}; }
    friend Pixels operator*(Pixels a, double factor) { return {a.x * factor, a.y * factor}; }
};

/// The bits above these flip and rotate the tile.
inline constexpr std::uint32_t tile_id_bits = 0x0fffffff;

inline constexpr std::uint32_t flipped_across = 0x80000000;
inline constexpr std::uint32_t flipped_down = 0x40000000;
/// On a hexagonal map it turns the tile by 60 degrees instead.
inline constexpr std::uint32_t flipped_diagonally = 0x20000000;
inline constexpr std::uint32_t turned_120 = 0x10000000;

/// 0xAARRGGBB, from `#AARRGGBB` or `#RRGGBB` with or without the sign.
std::optional<std::uint32_t> to_colour(std::string_view text);

struct TiledImage {
    /// Joined to the folder of the file that names it. Empty if there is no image.
    std::string path{};
    /// As the file states it, or 0.
    Pixels size{};
    std::optional<std::uint32_t> transparent{};
};

struct TiledFrame {
    /// Within the same tileset.
    std::uint32_t tile = 0;
    /// Above 0.
    Millis time{0};
};

struct TiledTile {
    std::string type{};
    Value properties{};
    bool has_shapes = false;
    /// In a collection of images: its own, and the part of that which it shows if `size` is not 0.
    TiledImage image{};
    Pixels corner{};
    Pixels size{};
    std::vector<TiledFrame> frames{};
};

struct TiledTileset {
    /// Only those that the file says something of.
    std::map<std::uint32_t, TiledTile> tiles;
    Pixels tile_size;
    /// Of its tiles as objects, in fractions of their size.
    Pixels anchor{0, 1};
    /// Whether the file states `anchor`. If not, isometric maps use the middle of the bottom.
    bool is_aligned = false;
    /// None for a collection of images.
    TiledImage image{};
    double margin = 0;
    double spacing = 0;
    /// Moves its tiles on the screen.
    Pixels offset{};
    /// Its tiles are drawn at the size of the map's cells.
    bool fits_grid = false;
};

struct TileRef {
    /// Null if the tileset is unknown.
    std::shared_ptr<const TiledTileset> tileset{};
    /// Within the tileset, flip bits included.
    std::uint32_t id = 0;
};

/// Those of a map or a template, by their first tile id.
struct Tilesets {
    std::map<std::uint32_t, std::shared_ptr<const TiledTileset>> by_first_id;

    /// Either is null where nothing is known of the tile.
    std::pair<const TiledTileset*, const TiledTile*> find(std::uint32_t tile) const;
    TileRef locate(std::uint32_t tile) const;
};

struct TiledTemplate {
    std::shared_ptr<const Document> document;
    const Node* object = nullptr;
    Tilesets tilesets;
};

/// Tiled 1.9 alone calls the type of a tile or an object `class`.
std::string_view class_of(const Node& node);

/// A linked file's bytes, or nothing if it does not exist. It may refuse.
using ReadLinked = std::function<std::optional<std::string>(const std::string& path)>;
std::optional<std::string> read_from_disk(const std::string& path);

/// Reads each file once. One that does not exist is noted; any other failure is refused.
class Links {
public:
    Links(std::size_t bytes_left, ReadLinked read)
        : bytes_left_(bytes_left), read_(std::move(read)) {}

    Tilesets tilesets_of(const Document& document, const Node& owner);
    /// Null if its file does not exist.
    const TiledTemplate* template_at(const Document& document, const Node& link);

    const std::vector<std::string>& missing() const { return missing_; }

private:
    std::shared_ptr<const TiledTileset> tileset_at(const Document& document, const Node& link);
    std::shared_ptr<const Document> open(const Document& from, const Node& link,
                                         const std::string& path);

    std::size_t bytes_left_;
    ReadLinked read_;
    std::map<std::string, std::shared_ptr<const TiledTileset>> tilesets_;
    std::map<std::string, TiledTemplate> templates_;
    std::vector<std::string> missing_;
};

}  // namespace strake::tiled
