#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include <strake/grid.hpp>
#include <strake/internal/tiled/limits.hpp>
#include <strake/internal/tiled/map.hpp>
#include <strake/internal/tiled/properties.hpp>
#include <strake/text_file.hpp>

#include "looks.hpp"
#include "tile_data.hpp"

namespace strake::tiled {
namespace {

/// Far beyond any grid, and small enough that sums and products stay finite.
constexpr double max_pixels = 1e12;

double pixels(const Document& document, const Node& owner, std::string_view name, double fallback) {
    return std::clamp(document.real(owner, name, fallback), -max_pixels, max_pixels);
}

Pixels point_of(const Document& document, const Node& node, Pixels fallback = {}) {
    return {pixels(document, node, "x", fallback.x), pixels(document, node, "y", fallback.y)};
}

std::vector<Pixels> corners_of(const Document& document, const Node& outline) {
    std::vector<Pixels> corners;
    if (outline.kind == Kind::list) {
        for (const Node& corner : outline.children) corners.push_back(point_of(document, corner));
    }
    for (auto rest = trimmed(outline["points"]); !rest.empty();) {
        const std::string_view pair = rest.substr(0, rest.find(' '));
        const std::size_t comma = pair.find(',');
        const auto x = to_real(pair.substr(0, comma));
        const auto y = to_real(pair.substr(comma + 1));
        if (comma == std::string_view::npos || !x || !y ||
            std::abs(*x) + std::abs(*y) > max_pixels) {
            document.fail(outline.offset, cat(excerpt(pair), " is no point; expected x,y"));
        }
        corners.push_back({*x, *y});
        rest = trimmed(rest.substr(pair.size()));
    }
    return corners;
}

void read_shape(const Document& document, const Node& node, TiledObject& object) {
    constexpr std::array<std::pair<std::string_view, Shape>, 5> shapes{{{"point", Shape::point},
                                                                        {"ellipse", Shape::ellipse},
                                                                        {"capsule", Shape::capsule},
                                                                        {"polygon", Shape::polygon},
                                                                        {"polyline", Shape::line}}};
    for (const auto& [name, shape] : shapes) {
        const Node* mark = node.find(name);
        if (mark == nullptr || mark->text == "false") continue;
        object.shape = shape;
        object.corners = corners_of(document, *mark);
    }
}

std::int64_t bytes_of(const TiledObject& object) {
    return static_cast<std::int64_t>(object.name.size() + object.type.size() +
                                     (object.corners.size() * sizeof(Pixels)) +
                                     flat_size(object.properties));
}

/// An object as far as it is read, and the tile that it shows.
struct Draft {
    TiledObject object{};
    const TiledTileset* tileset = nullptr;
    const TiledTile* tile = nullptr;
};

/// Lays what `node` says over the draft.
void amend(Draft& draft, const Document& document, const Node& node, const Tilesets& tilesets) {
    TiledObject& object = draft.object;
    if (node.find("name") != nullptr) object.name = node["name"];
    if (!class_of(node).empty()) object.type = class_of(node);
    object.size = {pixels(document, node, "width", object.size.x),
                   pixels(document, node, "height", object.size.y)};
    object.rotation = document.real(node, "rotation", object.rotation);
    object.properties = overlaid(object.properties, read_properties(document, node));
    read_shape(document, node, object);
    read_looks(node, object);
    if (const Node* gid = node.find("gid")) {
        const auto tile = static_cast<std::uint32_t>(document.integer(*gid, 0, UINT32_MAX));
        if (tile != 0) object.shape = Shape::tile;
        std::tie(draft.tileset, draft.tile) = tilesets.find(tile);
        object.tile = tilesets.locate(tile);
    }
}

class TiledReader {
public:
    TiledReader(const Document& document, std::size_t bytes_left, ReadLinked read)
        : document_(document), links_(bytes_left, std::move(read)) {}

    TiledMap read() {
        const Node& root = document_.root("map");
        read_header(root);
        map_.tilesets = links_.tilesets_of(document_, root);
        read_layers(root, std::nullopt);
        map_.missing = links_.missing();
        return std::move(map_);
    }

private:
    void read_header(const Node& root) {
        if (!document_.is_xml() && root.find("layers") == nullptr) {
            document_.fail(root.offset, "this JSON has no 'layers', so it is no Tiled map");
        }
        map_.document = &document_;
        map_.orientation = root["orientation"].empty() ? "orthogonal" : root["orientation"];
        const Node* infinite = root.find("infinite");
        map_.infinite = infinite != nullptr && document_.flag(*infinite);
        map_.width = document_.integer(root, "width");
        map_.height = document_.integer(root, "height");
        map_.tile_width = document_.integer(root, "tilewidth");
        map_.tile_height = document_.integer(root, "tileheight");
        if (map_.tile_width < 1 || map_.tile_height < 1) {
            document_.fail(root.offset, "its tiles have no size");
        }
        map_.hex_side = document_.integer(root, "hexsidelength", 0);
        map_.staggers_columns = is_first_of(root, "staggeraxis", "x", "y");
        map_.staggers_even = is_first_of(root, "staggerindex", "even", "odd");
        map_.skew = {pixels(document_, root, "skewx", 0), pixels(document_, root, "skewy", 0)};
        map_.properties = properties_or_nil(document_, root);
        map_.background = to_colour(root["backgroundcolor"]);
        if (!map_.infinite) check_size(root, map_.width, map_.height);
    }

    bool is_first_of(const Node& owner, std::string_view name, std::string_view first,
                     std::string_view second) const {
        const Node* given = owner.find(name);
        if (given != nullptr && given->text != first && given->text != second) {
            document_.fail(given->offset, cat("'", name, "' is ", excerpt(given->text),
                                              "; expected ", first, " or ", second));
        }
        return owner[name] == first;
    }

    void check_size(const Node& node, std::int32_t width, std::int32_t height) const {
        try {
            check_grid_size(width, height);
        } catch (const Refusal& cause) {
            document_.fail(node.offset, cause.what());
        }
    }

    void read_layers(const Node& owner, std::optional<std::size_t> group) {
        const Node* list = document_.is_xml() ? &owner : owner.find("layers");
        if (list == nullptr) return;
        for (const Node& node : list->children) {
            const std::string_view kind =
                document_.is_xml() ? std::string_view{node.name} : node["type"];
            const bool of_tiles = kind == "layer" || kind == "tilelayer";
            if (!of_tiles && kind != "objectgroup" && kind != "imagelayer" && kind != "group")
                continue;
            TiledLayer layer{.id = document_.integer(node, "id", 0),
                             .name = std::string{node["name"]},
                             .type = std::string{node["class"]},
                             .group = group,
                             .shift = {pixels(document_, node, "offsetx", 0),
                                       pixels(document_, node, "offsety", 0)},
                             .properties = read_properties(document_, node),
                             .of_tiles = of_tiles};
            if (group) layer.shift = layer.shift + map_.layers[*group].shift;
            read_looks(document_, node, group ? &map_.layers[*group] : nullptr, layer);
            if (of_tiles) read_chunks(node, layer);
            for (const Node* object : node.all("objects", "object")) {
                layer.objects.push_back(read_object(*object));
            }
            map_.layers.push_back(std::move(layer));
            if (kind == "group") read_layers(node, map_.layers.size() - 1);
        }
    }

    void read_chunks(const Node& node, TiledLayer& layer) {
        const Node* data = node.find("data");
        const Node& format = document_.is_xml() && data != nullptr ? *data : node;
        layer.encoding = format["encoding"];
        layer.compression = format["compression"];
        const std::vector<const Node*> chunks = format.all("chunks", "chunk");
        if (!map_.infinite && !chunks.empty()) {
            document_.fail(node.offset, "a layer has chunks, but the map is not infinite");
        }
        for (const Node* chunk : chunks) {
            add_chunk(layer, *chunk,
                      {document_.integer(*chunk, "x"), document_.integer(*chunk, "y"),
                       document_.integer(*chunk, "width"), document_.integer(*chunk, "height"),
                       document_.is_xml() ? std::string_view{chunk->text} : (*chunk)["data"]});
        }
        if (map_.infinite) {
            if (trimmed(node["data"]).empty()) return;
            document_.fail(node.offset,
                           "the map is infinite, but a layer's tiles are not in chunks");
        }
        const TiledChunk whole{0, 0, document_.integer(node, "width", map_.width),
                               document_.integer(node, "height", map_.height), node["data"]};
        if (whole.width != map_.width || whole.height != map_.height) {
            document_.fail(node.offset,
                           cat("layer ", excerpt(layer.name), " is ", whole.width, " by ",
                               whole.height, ", but the map is ", map_.width, " by ", map_.height));
        }
        add_chunk(layer, data != nullptr ? *data : node, whole);
    }

    void add_chunk(TiledLayer& layer, const Node& node, TiledChunk chunk) {
        check_size(node, chunk.width, chunk.height);
        tiles_.spend(std::int64_t{chunk.width} * chunk.height);
        chunk.offset = node.offset;
        layer.chunks.push_back(chunk);
    }

    Draft draft_from(const TiledTemplate& source) {
        const auto [entry, is_new] = drafts_.try_emplace(&source);
        if (is_new) amend(entry->second, *source.document, *source.object, source.tilesets);
        copies_.spend(bytes_of(entry->second.object));
        return entry->second;
    }

    TiledObject read_object(const Node& node) {
        const Node* link = node.find("template");
        const TiledTemplate* source =
            link != nullptr ? links_.template_at(document_, *link) : nullptr;
        Draft draft = source != nullptr ? draft_from(*source) : Draft{};
        amend(draft, document_, node, map_.tilesets);
        TiledObject& object = draft.object;
        object.id = document_.integer(node, "id", 0);
        object.position = point_of(document_, node);
        object.offset = node.offset;
        if (object.shape == Shape::tile) inherit_from_tile(draft);
        return std::move(object);
    }

    void inherit_from_tile(Draft& draft) {
        TiledObject& object = draft.object;
        const TiledTileset unknown{.tiles = {},
                                   .tile_size = {1.0 * map_.tile_width, 1.0 * map_.tile_height}};
        const TiledTileset& tileset = draft.tileset != nullptr ? *draft.tileset : unknown;
        object.anchor = tileset.anchor;
        if (object.size.x == 0 && object.size.y == 0) object.size = tileset.tile_size;
        if (draft.tile == nullptr) return;
        if (object.type.empty()) object.type = draft.tile->type;
        object.properties = overlaid(draft.tile->properties, object.properties);
        object.has_shapes = draft.tile->has_shapes;
        copies_.spend(bytes_of(object));
    }

    const Document& document_;
    Links links_;
    std::map<const TiledTemplate*, Draft> drafts_;
    Budget tiles_{max_tiles, "tiles in all layers"};
    Budget copies_{max_copied_bytes, "bytes copied from templates and tiles"};
    TiledMap map_;
};

}  // namespace

std::vector<std::uint32_t> TiledMap::tiles_of(const TiledLayer& layer,
                                              const TiledChunk& chunk) const {
    try {
        const auto count = static_cast<std::size_t>(std::int64_t{chunk.width} * chunk.height);
        return decode_tiles(chunk.data, layer.encoding, layer.compression, count);
    } catch (const Refusal& cause) {
        document->fail(chunk.offset, cat("layer ", excerpt(layer.name), ": ", cause.what()));
    }
}

TiledMap read_tiled(const Document& document, std::size_t bytes_left, ReadLinked read) {
    return TiledReader{document, bytes_left, std::move(read)}.read();
}

}  // namespace strake::tiled
