// Other projects' maps, against the figures of an independent decoder.
#include <algorithm>
#include <filesystem>
#include <span>

#include <zlib.h>

#include <strake/files.hpp>
#include <strake/internal/tiled/map.hpp>
#include <strake/text_file.hpp>
#include <strake/yaml.hpp>

#include "files/limits.hpp"
#include "samples.hpp"
#include "support/paths.hpp"

namespace strake::map_files {
namespace {

std::int64_t checksum_of(const TiledMap& map, const TiledLayer& layer) {
    uLong sum = 0;
    for (const TiledChunk& chunk : layer.chunks) {
        const std::vector<std::uint32_t> tiles = map.tiles_of(layer, chunk);
        sum = crc32_z(sum, reinterpret_cast<const Bytef*>(tiles.data()),
                      std::span{tiles}.size_bytes());
    }
    return static_cast<std::int64_t>(sum);
}

void expect_layers_as_indexed(const std::string& path, View expected) {
    const Document document{path, decode_text(read_file(path, max_bytes), path, "bad_map")};
    const TiledMap map = read_tiled(document, max_bytes);
    std::vector<std::int64_t> sums;
    std::int64_t objects = 0;
    for (const TiledLayer& layer : map.layers) {
        if (layer.of_tiles) sums.push_back(checksum_of(map, layer));
        objects += std::ssize(layer.objects);
    }
    std::vector<std::int64_t> indexed;
    for (const View layer : expected["layers"].items())
        indexed.push_back(layer["gid_crc32"].as_int());
    EXPECT_EQ(sums, indexed);
    EXPECT_EQ(objects, expected["objects"].as_int());
}

void expect_as_indexed(const std::string& path, View expected) {
    SCOPED_TRACE(path);
    expect_layers_as_indexed(path, expected);
    if (expected["orientation"] == "staggered") {
        EXPECT_TRUE(says(testing::failure_message([&] { read_map_file(path, {}); }),
                         "'staggered' is not supported"));
        return;
    }
    std::int64_t walls = 0;
    for (const View layer : expected["layers"].items()) {
        if (layer["name"] == "Collision") walls += layer["nonzero"].as_int();
    }
    const MapData map = read_map_file(path, {});
    EXPECT_EQ(std::ranges::count(map.terrain, closed_to_walking), walls);
    const std::string geometry = expected["orientation"] == "hexagonal"
                                     ? cat("hex_", expected["staggeraxis"].as_text(), "_",
                                           expected["staggerindex"].as_text())
                                     : "square";
    EXPECT_EQ(name_of(map.geometry), geometry);
}

class SharedMaps : public ::testing::TestWithParam<std::string> {};

TEST_P(SharedMaps, DecodeToTheChecksumsOfTheirIndex) {
    const std::string folder = support::shared_data(GetParam());
    if (folder.empty()) GTEST_SKIP() << "no shared data";
    const Value index = read_yaml(folder + "/index.json").to_value();
    EXPECT_GT(index.size(), 0U);
    for (const auto [name, expected] : index.entries()) {
        std::filesystem::path path = cat(folder, "/", name.as_text());
        expect_as_indexed(path, expected);
        if (GetParam() == "tiled-pytiled")
            expect_as_indexed(path.replace_extension("json"), expected);
    }
}

INSTANTIATE_TEST_SUITE_P(MapFile, SharedMaps,
                         ::testing::Values("game-tmw", "game-tuxemon", "tiled-rs", "tiled-pytiled",
                                           "tiled-flame-hex"));

TEST(SharedGames, TheManaWorldWorksBySettingsAlone) {
    const std::string folder = support::shared_data("game-tmw");
    if (folder.empty()) GTEST_SKIP() << "no shared data";
    const Conventions rules =
        conventions_from("spawns: {class: spawn, fields: {count: max_beings}}");
    const Value index = read_yaml(folder + "/index.json").to_value();
    for (const auto [name, expected] : index.entries()) {
        const MapData map = read_map_file(cat(folder, "/", name.as_text()), rules);
        const View spawns = expected["object_types"]["spawn"];
        EXPECT_EQ(std::ssize(map.spawns), spawns.is_nil() ? 0 : spawns.as_int());
        EXPECT_EQ(std::ssize(map.warps), expected["object_types"]["warp"].as_int());
        EXPECT_EQ(join(map.warnings, "\n"), "");
    }
    const std::string port = things_of(read_map_file(folder + "/maps/001-1.tmx", rules));
    EXPECT_TRUE(says(port, "spawn GreenSlime count 8 at [27, 54][37, 65]\n"));
    EXPECT_TRUE(
        says(port, "warp 3 [61, 119][62, 119][63, 119][64, 119][65, 119] to 002-1/[63, 21]\n"));
}

TEST(SharedGames, TuxemonWorksBySettingsAlone) {
    const std::string folder = support::shared_data("game-tuxemon/mods/tuxemon/maps");
    if (folder.empty()) GTEST_SKIP() << "no shared data";
    const Conventions rules = conventions_from(
        "walls: [{class: collision}, {property: enter_from, value: ''}, {property: surfable, "
        "value: 0}]");
    // Counted by a separate script from the rectangles and the tiles' properties.
    for (const auto& [name, closed] :
         {std::pair{"candy_town", 856}, {"spyder_paper_town", 289}, {"spyder_route1", 390}}) {
        const MapData map = read_map_file(cat(folder, "/", name, ".tmx"), rules);
        EXPECT_EQ(std::ranges::count(map.terrain, closed_to_walking), closed) << name;
    }
    const std::string said = join(read_map_file(folder + "/candy_town.tmx", rules).warnings, "\n");
    EXPECT_TRUE(says(said, "edge walls are ignored: 2 "));
    EXPECT_TRUE(says(said, "one-way walls are ignored"));
    EXPECT_TRUE(says(said, "warps in action strings are ignored"));
}

}  // namespace
}  // namespace strake::map_files
