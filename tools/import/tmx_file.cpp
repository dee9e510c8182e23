#include "tmx_file.hpp"

#include <algorithm>

namespace strake::importer {
namespace {

/// In pixels.
constexpr int hex_width = 32;
constexpr int hex_height = 28;
constexpr int hex_side = 16;

constexpr std::array layer_names{"Tiles", "Scenery",  "Exits", "Entrances",
                                 "Items", "Critters", "Held"};

std::string xml_attribute(std::string_view name, View value) {
    std::string text = cat(" ", name, "=\"");
    for (const char letter :
         value.kind() == Kind::text ? std::string{value.as_text()} : to_json(value)) {
        if (std::string_view{"&<>\"\n\t"}.find(letter) == std::string_view::npos) {
            text += letter;
        } else {
            text += cat("&#", int{letter}, ";");
        }
    }
    return text + '"';
}

/// What follows the tag and the name of a property or an item.
std::string typed_content(std::string_view tag, View value) {
    if (value.kind() == Kind::list) {
        std::string text = " type=\"list\">";
        for (const View item : value.items()) text += "<item" + typed_content("item", item);
        return cat(text, "</", tag, ">");
    }
    constexpr std::array types{"", "bool", "int", "float", "string"};
    return cat(xml_attribute("type", types.at(static_cast<std::size_t>(value.kind()))),
               xml_attribute("value", value), "/>");
}

std::string object_element(const Marker& marker) {
    const Cell cell = marker.cell;
    const int x = (hex_width / 2) + (cell.x * (hex_width + hex_side) / 2);
    const int y = (cell.y * hex_height) + (cell.x % 2 == 0 ? hex_height : hex_height / 2);
    std::string text = cat("  <object", xml_attribute("id", marker.id),
                           xml_attribute("name", marker.name), xml_attribute("type", marker.type),
                           xml_attribute("x", x), xml_attribute("y", y), ">\n   <properties>\n");
    if (marker.holder != 0) {
        text += cat(R"(    <property name="holder" type="object")",
                    xml_attribute("value", marker.holder), "/>\n");
    }
    for (const auto [name, value] : marker.properties.entries()) {
        text += cat("    <property", xml_attribute("name", name), typed_content("property", value),
                    "\n");
    }
    return text + "   </properties>\n   <point/>\n  </object>\n";
}

std::string map_document(const Scene& scene) {
    std::size_t last_id = 0;
    for (const Marker& marker : scene.markers) last_id = std::max(last_id, marker.id);
    const std::string size =
        xml_attribute("width", scene.width) + xml_attribute("height", scene.height);
    const std::string tile =
        xml_attribute("tilewidth", hex_width) + xml_attribute("tileheight", hex_height);
    std::string text = cat(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n",
        R"(<map version="1.10" orientation="hexagonal")", size, tile,
        xml_attribute("hexsidelength", hex_side), R"( staggeraxis="x" staggerindex="even")",
        xml_attribute("nextlayerid", layer_names.size() + 2),
        xml_attribute("nextobjectid", last_id + 1), ">\n", R"( <tileset firstgid="1" name="wall")",
        tile, " tilecount=\"1\" columns=\"1\">\n", R"(  <image source="wall.xpm")",
        xml_attribute("width", hex_width), xml_attribute("height", hex_height), "/>\n </tileset>\n",
        R"( <layer id="1" name="Collision")", size, ">\n  <data encoding=\"csv\">");
    for (std::size_t at = 0; at < scene.terrain.size(); ++at) {
        if (at > 0) text += ',';
        if (at % static_cast<std::size_t>(scene.width) == 0) text += '\n';
        text += scene.terrain[at] != 0 ? '1' : '0';
    }
    text += "\n</data>\n </layer>\n";
    for (std::size_t layer = 0; layer < layer_names.size(); ++layer) {
        text += cat(" <objectgroup", xml_attribute("id", layer + 2),
                    xml_attribute("name", layer_names.at(layer)), ">\n");
        for (const Marker& marker : scene.markers) {
            if (marker.layer == static_cast<Layer>(layer)) text += object_element(marker);
        }
        text += " </objectgroup>\n";
    }
    return text + "</map>\n";
}

std::string hexagon_picture() {
    std::string text = cat("/* XPM */\nstatic char* wall[] = {\n\"", hex_width, " ", hex_height,
                           " 2 1\",\n\"  c None\",\n\"# c #804040\"");
    for (int y = 0; y < hex_height; ++y) {
        const int from_middle = std::abs((2 * y) + 1 - hex_height);
        const auto margin =
            static_cast<std::size_t>(from_middle * (hex_width - hex_side) / 2 / hex_height);
        const std::string gap(margin, ' ');
        text += cat(",\n\"", gap, std::string(hex_width - (2 * margin), '#'), gap, "\"");
    }
    return text + "};\n";
}

}  // namespace

void add_map_files(Files& files, const std::vector<Scene>& scenes) {
    files["maps/wall.xpm"] = hexagon_picture();
    for (const Scene& scene : scenes) files["maps/" + scene.file] = map_document(scene);
}

}  // namespace strake::importer
