#include "looks.hpp"

#include <algorithm>
#include <charconv>

#include <strake/internal/file_names.hpp>
#include <strake/internal/tiled/properties.hpp>

namespace strake::tiled {
namespace {

constexpr double max_measure = 1e6;

double measure_in(const Node& node, std::string_view name, double low = 0, double fallback = 0) {
    return std::clamp(to_real(node[name]).value_or(fallback), low, max_measure);
}

bool is_on(const Node& node, std::string_view name, bool fallback) {
    const std::string_view text = node[name];
    return text.empty() ? fallback : text != "0" && text != "false";
}

/// XML has an element of its own for it, and JSON further keys of the owner.
TiledImage image_in(const Document& document, const Node& owner) {
    const Node* image = owner.find("image");
    if (image == nullptr) return {};
    const bool is_xml = document.is_xml();
    const std::string_view source = is_xml ? (*image)["source"] : std::string_view{image->text};
    const Node& sized = is_xml ? *image : owner;
    return {source.empty() ? "" : linked_path(document, source),
            {measure_in(sized, is_xml ? "width" : "imagewidth"),
             measure_in(sized, is_xml ? "height" : "imageheight")},
            to_colour(sized[is_xml ? "trans" : "transparentcolor"])};
}

std::uint32_t product_of(std::uint32_t a, std::uint32_t b) {
    std::uint32_t product = 0;
    for (unsigned at = 0; at < 32; at += 8) {
        product |= (((a >> at) & 0xffU) * ((b >> at) & 0xffU) / 0xffU) << at;
    }
    return product;
}

}  // namespace

std::optional<std::uint32_t> to_colour(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    std::uint32_t colour = 0;
    const char* end = text.data() + text.size();
    if ((text.size() != 6 && text.size() != 8) ||
        std::from_chars(text.data(), end, colour, 16).ptr != end) {
        return std::nullopt;
    }
    return text.size() == 6 ? colour | 0xff000000U : colour;
}

std::string linked_path(const Document& from, std::string_view link) {
    std::string target = with_slashes(link);
    if (target.starts_with('/')) return target;
    return from.path().substr(0, from.path().rfind('/') + 1) + target;
}

Value properties_or_nil(const Document& document, const Node& owner) {
    try {
        return read_properties(document, owner);
    } catch (const Refusal&) {
        return {};
    }
}

void read_looks(const Document& document, const Node& node, TiledTile& tile) {
    tile.image = image_in(document, node);
    tile.corner = {measure_in(node, "x"), measure_in(node, "y")};
    tile.size = {measure_in(node, "width"), measure_in(node, "height")};
    const Node* animation = node.find("animation");
    if (animation == nullptr) return;
    for (const Node& frame : animation->children) {
        const auto id = to_integer(frame["tileid"]);
        const auto time = static_cast<std::int64_t>(measure_in(frame, "duration"));
        if (!id || *id < 0 || *id > tile_id_bits || time < 1) continue;
        tile.frames.push_back({static_cast<std::uint32_t>(*id), Millis{time}});
    }
}

void read_looks(const Document& document, const Node& node, TiledTileset& tileset) {
    tileset.image = image_in(document, node);
    tileset.margin = measure_in(node, "margin");
    tileset.spacing = measure_in(node, "spacing");
    tileset.fits_grid = node["tilerendersize"] == "grid";
    tileset.is_aligned =
        !node["objectalignment"].empty() && node["objectalignment"] != "unspecified";
    if (const Node* offset = node.find("tileoffset")) {
        tileset.offset = {measure_in(*offset, "x", -max_measure),
                          measure_in(*offset, "y", -max_measure)};
    }
}

void read_looks(const Document& document, const Node& node, const TiledLayer* group,
                TiledLayer& layer) {
    layer.visible = is_on(node, "visible", true);
    layer.opacity = std::min(measure_in(node, "opacity", 0, 1), 1.0);
    layer.tint = to_colour(node["tintcolor"]).value_or(layer.tint);
    layer.image = image_in(document, node);
    layer.repeats_x = is_on(node, "repeatx", false);
    layer.repeats_y = is_on(node, "repeaty", false);
    if (group == nullptr) return;
    layer.visible = layer.visible && group->visible;
    layer.opacity *= group->opacity;
    layer.tint = product_of(layer.tint, group->tint);
}

void read_looks(const Node& node, TiledObject& object) {
    object.visible = is_on(node, "visible", object.visible);
    object.opacity = std::min(measure_in(node, "opacity", 0, object.opacity), 1.0);
}

}  // namespace strake::tiled
