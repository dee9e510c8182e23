// A Tiled map as its file describes it, before any of it is given a meaning.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace strake::map_files {

/// A finite layer is one chunk.
struct TiledChunk {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t width = 0;
    std::int32_t height = 0;
    /// Row by row, flip bits included. Empty unless the layer was wanted.
    std::vector<std::uint32_t> tiles{};
};

struct TiledLayer {
    std::string name;
    std::vector<TiledChunk> chunks{};
};

/// In pixels, by its top left corner, with its groups' offsets added.
struct TiledObject {
    std::int32_t id = 0;
    std::string name{};
    std::string type{};
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;
    std::map<std::string, std::string> properties{};
};

struct TiledMap {
    std::string orientation;
    bool infinite = false;
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::int32_t tile_width = 0;
    std::int32_t tile_height = 0;
    /// In file order, groups flattened.
    std::vector<TiledLayer> layers{};
    std::vector<TiledObject> objects{};
};

/// Decodes the tiles of the layers whose names are `wanted`, and opens no other file. Refuses with
/// `unreadable` or `bad_map`, naming the file.
TiledMap read_tmx(const std::string& path, const std::function<bool(std::string_view)>& wanted);

}  // namespace strake::map_files
