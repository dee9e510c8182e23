// Map files: Tiled's XML and JSON with tilesets and templates, plain grids, and FOnline's.
#include <array>
#include <set>

#include <strake/yaml.hpp>

#include "conversion.hpp"
#include "files/map_file.hpp"
#include "fuzzing.hpp"

namespace strake::fuzz {
namespace {

using map_files::MapData;

/// Writes each part of the input to one of the files, and empties the rest.
template <std::size_t count>
void put_files(std::string_view input, const std::array<std::string_view, count>& names) {
    std::vector<std::string_view> parts = parts_of(input);
    parts.resize(count);
    for (std::size_t at = 0; at < count; ++at) put_file(names.at(at), parts[at]);
}

void expect_on(const MapData& map, Cell cell) {
    expect(cell.x >= 0 && cell.y >= 0 && cell.x < map.width && cell.y < map.height, to_text(cell),
           " is off the map");
}

void expect_facing(std::optional<std::int32_t> degrees) {
    expect(!degrees || (*degrees >= 0 && *degrees < 360), "a facing is out of range");
}

void check_spawn(const MapData& map, const map_files::Spawn& spawn, int depth) {
    expect(depth <= map_files::max_held_depth, "spawns are nested too deep");
    expect(spawn.at.has_value() == spawn.to.has_value(), "a spawn has one corner");
    if (spawn.at) expect_on(map, *spawn.at);
    if (spawn.to) expect_on(map, *spawn.to);
    expect_facing(spawn.facing);
    for (const map_files::Spawn& held : spawn.held) check_spawn(map, held, depth + 1);
}

/// What map_data.hpp promises.
void check_map(const MapData& map) {
    check_grid_size(map.width, map.height);
    expect(std::ssize(map.terrain) == std::int64_t{map.width} * map.height, "cells are missing");
    std::set<std::int64_t> ids;
    const auto expect_id = [&](std::int64_t id) {
        expect(id > 0 && ids.insert(id).second, "the id ", id, " is bad or used twice");
    };
    for (const map_files::StaticItem& item : map.static_items) {
        expect_id(item.id);
        expect_on(map, item.cell);
        for (const Cell cell : item.covered) expect_on(map, cell);
    }
    for (const map_files::Warp& warp : map.warps) {
        expect_id(warp.id);
        expect(!warp.cells.empty(), "a warp has no cell");
        for (const Cell cell : warp.cells) expect_on(map, cell);
    }
    for (const map_files::Entrance& entrance : map.entrances) {
        expect_on(map, entrance.cell);
        expect_facing(entrance.facing);
    }
    for (const map_files::Spawn& spawn : map.spawns) check_spawn(map, spawn, 0);
    for (const std::string& line : map.warnings) expect(printable(line) == line, "raw: ", line);
}

MapData read_map(const std::string& path) {
    static const map_files::Conventions defaults;
    return map_files::read_map_file(path, defaults);
}

/// The map, which may name the files "set" and "template".
void try_map(std::string_view input) {
    put_files(input, std::array<std::string_view, 3>{"map", "set", "template"});
    MapData map;
    if (const auto cause =
            refusal_from({"bad_map"}, [&] { map = read_map(scratch_folder() + "/map"); })) {
        expect(std::string_view{cause->what()}.starts_with('/'), "no place in: ", cause->what());
    } else {
        check_map(map);
    }
}

/// Whatever is imported, Strake can read.
void try_fonline(std::string_view input) {
    put_files(input, std::array<std::string_view, 2>{"game/farm.fomap", "game/all.fopro"});
    importer::Conversion done;
    if (refusal_from({"bad_game"}, [&] { done = importer::convert(scratch_folder() + "/game"); })) {
        return;
    }
    for (const auto& [name, text] : done.files) {
        if (name.ends_with(".yaml")) parse_yaml(text, name);
        if (name.ends_with(".tmx")) check_map(read_map(put_file("map", text)));
    }
}

}  // namespace

std::vector<Trial> trials() {
    return {try_map, try_fonline};
}

}  // namespace strake::fuzz
