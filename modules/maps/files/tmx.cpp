// Tiled's XML format.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include <pugixml.hpp>

#include <strake/files.hpp>
#include <strake/grid.hpp>

#include "tile_data.hpp"
#include "tiled.hpp"

namespace strake::map_files {
namespace {

constexpr std::size_t max_file_size = std::size_t{64} << 20U;
constexpr std::size_t max_decoded_tiles = 4 * max_grid_cells;
constexpr int max_group_depth = 32;

struct Offset {
    double x = 0;
    double y = 0;
};

class TmxReader {
public:
    TmxReader(const std::string& path, const std::function<bool(std::string_view)>& wanted)
        : path_(path), wanted_(wanted), text_(read_file(path, max_file_size)) {}

    TiledMap read() {
        const pugi::xml_node root = parse();
        map_.orientation = root.attribute("orientation").as_string("orthogonal");
        map_.infinite = number<int>(root, "infinite", 0) != 0;
        map_.width = number<std::int32_t>(root, "width");
        map_.height = number<std::int32_t>(root, "height");
        map_.tile_width = number<std::int32_t>(root, "tilewidth");
        map_.tile_height = number<std::int32_t>(root, "tileheight");
        if (map_.tile_width < 1 || map_.tile_height < 1) fail(root, "its tiles have no size");
        read_group(root, {}, 0);
        return std::move(map_);
    }

private:
    pugi::xml_node parse() {
        if (trimmed(text_).empty()) refuse("bad_map", path_, ": the file is empty");
        if (trimmed(text_).starts_with('{')) {
            refuse("bad_map", path_, ": this is JSON; save the map from Tiled as TMX");
        }
        const pugi::xml_parse_result parsed = document_.load_buffer(text_.data(), text_.size());
        offsets_are_bytes_ = parsed.encoding == pugi::encoding_utf8;
        if (parsed.status == pugi::status_no_document_element) {
            refuse("bad_map", path_, ": this is not XML, so it is no Tiled TMX map");
        }
        if (!parsed) {
            refuse("bad_map", place(parsed.offset), ": the XML is damaged or cut short (",
                   parsed.description(), ")");
        }
        const pugi::xml_node root = document_.document_element();
        if (std::string_view{root.name()} != "map") {
            fail(root, "this is no Tiled map: it starts with <", root.name(), ">, not <map>");
        }
        if (const auto second = root.next_sibling(); second.type() == pugi::node_element) {
            fail(second, "something follows the end of the map");
        }
        return root;
    }

    void read_group(pugi::xml_node group, Offset offset, int depth) {
        if (depth > max_group_depth) fail(group, "groups nest deeper than ", max_group_depth);
        for (const pugi::xml_node child : group.children()) {
            const std::string_view tag = child.name();
            if (tag == "layer") read_layer(child);
            if (tag != "group" && tag != "objectgroup") continue;
            const Offset inner{offset.x + number<double>(child, "offsetx", 0),
                               offset.y + number<double>(child, "offsety", 0)};
            for (const pugi::xml_node object : child.children("object")) read_object(object, inner);
            read_group(child, inner, depth + 1);
        }
    }

    void read_layer(pugi::xml_node node) {
        TiledLayer layer{node.attribute("name").value()};
        const pugi::xml_node data = node.child("data");
        if (map_.infinite || !data.child("chunk").empty()) {
            if (!map_.infinite) fail(node, "a layer has chunks, but the map is not infinite");
            if (data.child("chunk").empty() && !trimmed(data.child_value()).empty()) {
                fail(node, "the map is infinite, but a layer's tiles are not in chunks");
            }
            for (const pugi::xml_node chunk : data.children("chunk")) {
                layer.chunks.push_back(
                    {number<std::int32_t>(chunk, "x"), number<std::int32_t>(chunk, "y"),
                     number<std::int32_t>(chunk, "width"), number<std::int32_t>(chunk, "height")});
                fill(layer, data, chunk);
            }
        } else {
            layer.chunks.push_back({0, 0, number<std::int32_t>(node, "width", map_.width),
                                    number<std::int32_t>(node, "height", map_.height)});
            fill(layer, data, data.empty() ? node : data);
        }
        map_.layers.push_back(std::move(layer));
    }

    /// Gives the layer's last chunk the tiles that `content` holds in the encoding of `data`.
    void fill(TiledLayer& layer, pugi::xml_node data, pugi::xml_node content) {
        TiledChunk& chunk = layer.chunks.back();
        try {
            check_grid_size(chunk.width, chunk.height);
            if (!wanted_(layer.name)) return;
            const auto count = static_cast<std::size_t>(std::int64_t{chunk.width} * chunk.height);
            decoded_ += count;
            if (decoded_ > max_decoded_tiles) {
                refuse("bad_map", "the map has over ", max_decoded_tiles, " tiles to decode");
            }
            chunk.tiles = tiles_of(data, content, count);
        } catch (const Refusal& cause) {
            fail(content, "layer '", layer.name, "': ", cause.what());
        }
    }

    std::vector<std::uint32_t> tiles_of(pugi::xml_node data, pugi::xml_node content,
                                        std::size_t count) const {
        const std::string_view encoding = data.attribute("encoding").value();
        if (!encoding.empty()) {
            // A comment splits the text into several nodes.
            std::string text;
            for (const pugi::xml_node piece : content.children()) text += piece.value();
            return decode_tiles(text, encoding, data.attribute("compression").value(), count);
        }
        std::vector<std::uint32_t> tiles;
        for (const pugi::xml_node tile : content.children("tile")) {
            tiles.push_back(number<std::uint32_t>(tile, "gid", 0));
        }
        check_tile_count(tiles.size(), count);
        return tiles;
    }

    void read_object(pugi::xml_node node, Offset offset) {
        TiledObject object{
            .id = number<std::int32_t>(node, "id", 0),
            .name = node.attribute("name").value(),
            // Tiled 1.9 alone calls it `class`.
            .type = node.attribute("type").as_string(node.attribute("class").value()),
            .x = offset.x + number<double>(node, "x", 0),
            .y = offset.y + number<double>(node, "y", 0),
            .width = number<double>(node, "width", 0),
            .height = number<double>(node, "height", 0)};
        // A tile used as an object hangs from its bottom edge.
        if (!node.attribute("gid").empty()) object.y -= object.height;
        for (const pugi::xml_node property : node.child("properties").children("property")) {
            object.properties[property.attribute("name").value()] =
                property.attribute("value").as_string(property.child_value());
        }
        map_.objects.push_back(std::move(object));
    }

    /// pugixml's own conversions read "12abc" as 12 and "abc" as 0.
    template <class T>
    T number(pugi::xml_node node, const char* name,
             std::optional<T> fallback = std::nullopt) const {
        const pugi::xml_attribute attribute = node.attribute(name);
        if (attribute.empty()) {
            if (!fallback) fail(node, "<", node.name(), "> lacks the attribute '", name, "'");
            return *fallback;
        }
        const std::string_view text = trimmed(attribute.value());
        T value{};
        const auto parsed = std::from_chars(text.data(), text.data() + text.size(), value);
        if (parsed.ec != std::errc{} || parsed.ptr != text.data() + text.size() ||
            !std::isfinite(static_cast<double>(value))) {
            fail(node, name, "=\"", text, "\" in <", node.name(), "> is no usable number");
        }
        return value;
    }

    std::string place(std::ptrdiff_t offset) const {
        if (!offsets_are_bytes_ || offset < 0) return path_;
        const auto before = std::string_view{text_}.substr(0, static_cast<std::size_t>(offset));
        return cat(path_, ":", std::ranges::count(before, '\n') + 1);
    }

    template <class... Pieces>
    [[noreturn]] void fail(pugi::xml_node node, const Pieces&... message) const {
        refuse("bad_map", place(node.offset_debug()), ": ", printable(cat(message...)));
    }

    const std::string& path_;
    const std::function<bool(std::string_view)>& wanted_;
    std::string text_;
    pugi::xml_document document_;
    bool offsets_are_bytes_ = false;
    std::size_t decoded_ = 0;
    TiledMap map_;
};

}  // namespace

TiledMap read_tmx(const std::string& path, const std::function<bool(std::string_view)>& wanted) {
    return TmxReader{path, wanted}.read();
}

}  // namespace strake::map_files
