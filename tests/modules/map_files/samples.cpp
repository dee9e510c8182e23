#include "samples.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include <strake/yaml.hpp>

namespace strake::map_files {
namespace {

std::string spawn_text(const Spawn& spawn) {
    std::string text = spawn.proto;
    if (spawn.count) text += cat(" count ", *spawn.count);
    if (spawn.amount) text += cat(" amount ", *spawn.amount);
    if (spawn.at && spawn.to) text += cat(" at ", to_text(*spawn.at), to_text(*spawn.to));
    if (spawn.facing) text += cat(" facing ", *spawn.facing);
    if (!spawn.slot.empty()) text += cat(" in ", spawn.slot);
    if (!spawn.values.is_nil()) text += cat(" ", to_json(spawn.values));
    for (const Spawn& held : spawn.held) text += cat(" (", spawn_text(held), ")");
    return text;
}

std::string cells_text(const std::vector<Cell>& cells) {
    std::string text;
    for (const Cell cell : cells) text += to_text(cell);
    return text;
}

}  // namespace

std::string xml_map(std::string_view body, std::string_view attributes) {
    return cat("<map tilewidth='10' tileheight='10' ", attributes, ">\n", body, "</map>");
}

std::string xml_walls(std::string_view attributes, std::string_view tiles) {
    return cat("<layer name='Collision'><data ", attributes, ">", tiles, "</data></layer>");
}

std::string xml_object(std::string_view attributes, std::string_view properties,
                       std::string_view shape) {
    std::string text = cat("<object ", attributes, ">", shape, "<properties>");
    while (!properties.empty()) {
        const std::string_view one = properties.substr(0, properties.find(';'));
        const std::string_view key = one.substr(0, one.find('='));
        const std::size_t colon = key.find(':');
        text += cat("<property name='", key.substr(0, colon), "' type='",
                    colon == std::string_view::npos ? "string" : key.substr(colon + 1), "' value='",
                    one.substr(key.size() + 1), "'/>");
        properties.remove_prefix(std::min(one.size() + 1, properties.size()));
    }
    return text + "</properties></object>";
}

std::string json(std::string text) {
    std::ranges::replace(text, '\'', '"');
    return text;
}

std::string json_map(std::string_view layers, std::string_view more) {
    return json(cat("{'tilewidth':10,'tileheight':10,", more, ",'layers':[\n", layers, "]}"));
}

Conventions conventions_from(std::string_view settings) {
    Conventions conventions;
    const Value given = parse_yaml(settings, "settings").to_value();
    for (const auto [name, rules] : given.entries()) conventions.set(name.as_text(), rules);
    return conventions;
}

std::string picture_of(const MapData& map) {
    std::string picture;
    std::int32_t column = 0;
    for (const std::uint8_t flags : map.terrain) {
        picture += std::string_view{".#234567"}.at(flags);
        if (++column % map.width == 0) picture += '/';
    }
    return picture;
}

std::string things_of(const MapData& map) {
    std::string text;
    for (const StaticItem& item : map.static_items) {
        text += cat(item.trigger ? "trigger " : "static ", item.id, " ", item.proto, "/", item.name,
                    " ", to_text(item.cell), cells_text(item.covered), " closes ", item.flags, " ",
                    to_json(item.values), "\n");
    }
    for (const Spawn& spawn : map.spawns) text += cat("spawn ", spawn_text(spawn), "\n");
    for (const Warp& warp : map.warps) {
        text += cat("warp ", warp.id, " ", cells_text(warp.cells), " to ", warp.to_map, "/",
                    warp.to_cell ? to_text(*warp.to_cell) : "", warp.to_entrance, "\n");
    }
    for (const Entrance& entrance : map.entrances) {
        text += cat("entrance ", entrance.name, " ", to_text(entrance.cell), " facing ",
                    entrance.facing.value_or(-1), "\n");
    }
    return text;
}

MapData MapFile::read(std::string_view text, std::string_view settings) const {
    // A new file and no sync, since some tests read hundreds.
    const std::string path = folder / "côte nord.tmx";
    std::filesystem::remove(path);
    std::ofstream{path} << text;
    return read_map_file(path, conventions_from(settings));
}

std::string MapFile::picture(std::string_view text, std::string_view settings) const {
    return picture_of(read(text, settings));
}

std::string MapFile::error(std::string_view text, std::string_view settings) const {
    return testing::failure_message([&] { read(text, settings); });
}

std::string MapFile::warnings(std::string_view text, std::string_view settings) const {
    return join(read(text, settings).warnings, "\n");
}

::testing::AssertionResult says(std::string_view text, std::string_view part) {
    if (text.find(part) != std::string_view::npos) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "\"" << text << "\" lacks \"" << part << "\"";
}

}  // namespace strake::map_files
