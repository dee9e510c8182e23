// The tilesets and templates that a Tiled map refers to.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "document.hpp"

namespace strake::map_files {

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

struct TiledTile {
    std::string type;
    Value properties;
    bool has_shapes = false;
};

struct TiledTileset {
    /// Only those that the file says something of.
    std::map<std::uint32_t, TiledTile> tiles;
    Pixels tile_size;
    /// Of its tiles as objects, in fractions of their size.
    Pixels anchor{0, 1};
};

/// Those of a map or a template, by their first tile id.
struct Tilesets {
    std::map<std::uint32_t, std::shared_ptr<const TiledTileset>> by_first_id;

    /// Either is null where nothing is known of the tile.
    std::pair<const TiledTileset*, const TiledTile*> find(std::uint32_t tile) const;
};

struct TiledTemplate {
    std::shared_ptr<const Document> document;
    const Node* object = nullptr;
    Tilesets tilesets;
};

/// Tiled 1.9 alone calls the type of a tile or an object `class`.
std::string_view class_of(const Node& node);

/// Reads each file once. One that does not exist is noted; any other failure is refused.
class Links {
public:
    explicit Links(std::size_t bytes_left) : bytes_left_(bytes_left) {}

    Tilesets tilesets_of(const Document& document, const Node& owner);
    /// Null if its file does not exist.
    const TiledTemplate* template_at(const Document& document, const Node& link);

    const std::vector<std::string>& missing() const { return missing_; }

private:
    std::shared_ptr<const TiledTileset> tileset_at(const Document& document, const Node& link);
    std::shared_ptr<const Document> open(const Document& from, const Node& link,
                                         const std::string& path);

    std::size_t bytes_left_;
    std::map<std::string, std::shared_ptr<const TiledTileset>> tilesets_;
    std::map<std::string, TiledTemplate> templates_;
    std::vector<std::string> missing_;
};

}  // namespace strake::map_files
