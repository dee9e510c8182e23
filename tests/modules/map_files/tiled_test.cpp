#include <algorithm>
#include "files/tiled.hpp"

#include <array>

#include <zlib.h>

#include <strake/yaml.hpp>

#include "files/map_file.hpp"
#include "modules/maps/yard.hpp"
#include "support/paths.hpp"

namespace strake::testing {
namespace {

std::string map_of(std::string_view body, std::string_view attributes = "width='2' height='2'") {
    return cat("<map tilewidth='10' tileheight='10' ", attributes, ">\n", body, "</map>");
}

std::string layer_of(std::string_view attributes, std::string_view tiles) {
    return cat("<layer name='Collision'><data ", attributes, ">", tiles, "</data></layer>");
}

map_files::MapData read(std::string_view text) {
    const TempFolder folder;
    return map_files::read_map_file(folder.write("côte nord.tmx", text), {});
}

std::string picture_of(std::string_view text) {
    const map_files::MapData file = read(text);
    const std::string bytes = make_grid(file.geometry, file.width, file.height, file.terrain);
    const Grid grid{bytes};
    std::string picture;
    for (std::int32_t y = 0; y < grid.height(); ++y) {
        for (std::int32_t x = 0; x < grid.width(); ++x) picture += grid.is_open({x, y}) ? '.' : '#';
        picture += '/';
    }
    return picture;
}

std::string error_of(std::string_view text) {
    return failure_message([&] { read(text); });
}

TEST(MapFile, ReadsEveryEncodingAlike) {
    const std::array<std::pair<const char*, const char*>, 6> encodings{{
        {"", "<tile/><tile gid='7'/><tile gid='0'/><tile/>"},
        {"encoding='csv'", "\r\n0,7,<!-- a note -->\r\n0, 0\r\n"},
        {"encoding='base64'", "\n  AAAAAAcAAAAA\nAAAAAAAAAA==\n"},
        {"encoding='base64' compression='zlib'", "eJxjYGBgYGdAAAAAZAAI"},
        {"encoding='base64' compression='gzip'", "H4sIAAAAAAACA2NgYGBgZ0AAANqiI5gQAAAA"},
        {"encoding='base64' compression='zstd'", "KLUv/QRYZQAAMAAAAAAHAAEAGygCLizZ5g=="},
    }};
    for (const auto& [attributes, tiles] : encodings) {
        EXPECT_EQ(picture_of(map_of(layer_of(attributes, tiles))), ".#/../") << attributes;
    }
}

TEST(MapFile, JoinsCollisionLayersOfAnyCaseGroupOrVisibility) {
    EXPECT_EQ(picture_of(map_of(R"(
<layer name='Ground'><data encoding='csv'>1,1,1,1</data></layer>
<layer name='collision'><data encoding='csv'>2147483649,2147483648,0,0</data></layer>
<group><group><layer name='COLLISION ' visible='0'><data encoding='csv'>0,0,0,1</data></layer>
</group></group>)")),
              "#./.#/");
}

TEST(MapFile, AnInfiniteMapCoversItsChunks) {
    const std::string text = map_of(R"(
<layer name='Ground'><data encoding='csv'><chunk x='0' y='0' width='2' height='1'>1,1</chunk></data></layer>
<layer name='Collision'><data encoding='csv'><chunk x='-2' y='-1' width='2' height='1'>0,1</chunk></data></layer>
<objectgroup><object name='rat' type='spawn' x='5' y='5'/></objectgroup>)",
                                    "width='9' height='9' infinite='1'");
    EXPECT_EQ(picture_of(text), ".#../..../");
    EXPECT_EQ(read(text).spawns.at(0).at, (Cell{2, 1}));
}

TEST(MapFile, ReadsUtf16AndAByteOrderMark) {
    const std::string text = tmx_from({"#.", ".."});
    std::string wide = "\xff\xfe";
    for (const char letter : text) wide += {letter, '\0'};
    EXPECT_EQ(picture_of(wide), "#./../");
    EXPECT_EQ(picture_of("\xef\xbb\xbf" + text), "#./../");
}

TEST(MapFile, RefusesEveryTruncationByName) {
    const std::string text = tmx_from({"#.", ".."});
    for (std::size_t size = 0; size < text.size(); ++size) {
        EXPECT_MENTIONS(error_of(text.substr(0, size)), "côte nord.tmx") << size;
    }
}

TEST(MapFile, SaysWhatIsWrongAndWhere) {
    const auto layer_error = [](const char* attributes, const char* tiles) {
        return error_of(map_of(layer_of(attributes, tiles)));
    };
    EXPECT_MENTIONS(layer_error("encoding='csv'", "0,0,0"),
                    ".tmx:2: layer 'Collision': it has 3 tiles instead of 4");
    EXPECT_MENTIONS(layer_error("encoding='csv'", "0,0,0,0,0"), "more than its 4 tiles");
    EXPECT_MENTIONS(layer_error("encoding='csv'", "0,-1,0,0"), "tile 2 is '-1'");
    EXPECT_MENTIONS(layer_error("encoding='base64'", "AA*A"), "'*' does not belong");
    EXPECT_MENTIONS(layer_error("encoding='base64' compression='zlib'", "eJxjYBgFo2AUDHcAAAPoAAE="),
                    "larger than");
    EXPECT_MENTIONS(layer_error("encoding='base64' compression='zstd'", "AAAA"), "damaged");
    EXPECT_MENTIONS(layer_error("encoding='base64' compression='lzma'", "AAAA"), "'lzma'");
    EXPECT_MENTIONS(error_of(map_of("", "width='2x' height='2'")), "width=\"2x\"");
    EXPECT_MENTIONS(error_of(map_of("", "width='99999' height='99999'")), "beyond the limits");
    EXPECT_MENTIONS(error_of(map_of("", "width='2' height='2' orientation='hexagonal'")),
                    "'hexagonal' is not supported");
    EXPECT_MENTIONS(error_of("<tileset/>"), "<tileset>");
    EXPECT_MENTIONS(error_of("{\"width\": 2}"), "JSON");
}

TEST(MapFile, WarnsWhenNoLayerGivesWalls) {
    const auto file = read(map_of("<layer name='Colision'><data/></layer>"));
    EXPECT_MENTIONS(file.warnings.at(0), "every cell is open; did you mean 'Colision'?");
}

TEST(MapFile, TurnsSpawnObjectsIntoAreas) {
    const auto file = read(map_of(R"(<group offsetx='10'><objectgroup>
<object name='Nest' class='Spawn' x='10' y='15' width='20' height='10'><properties>
<property name='proto' value='rat'/><property name='count' value='3'/></properties></object>
<object id='8' type='spawn'/></objectgroup></group>)"));
    ASSERT_EQ(file.spawns.size(), 1U);
    EXPECT_EQ(file.spawns[0].proto, "rat");
    EXPECT_EQ(file.spawns[0].count, 3);
    EXPECT_EQ(file.spawns[0].at, (Cell{2, 1}));
    EXPECT_EQ(file.spawns[0].to, (Cell{3, 2}));
    EXPECT_MENTIONS(file.warnings.back(), "spawn object 8 is inert");
}

std::int64_t checksum_of(const map_files::TiledLayer& layer) {
    uLong sum = 0;
    for (const map_files::TiledChunk& chunk : layer.chunks) {
        sum = crc32_z(sum, reinterpret_cast<const Bytef*>(chunk.tiles.data()),
                      std::span{chunk.tiles}.size_bytes());
    }
    return static_cast<std::int64_t>(sum);
}

void expect_as_indexed(const std::string& path, View expected) {
    SCOPED_TRACE(path);
    const map_files::TiledMap map =
        map_files::read_tmx(path, [](std::string_view) { return true; });
    ASSERT_EQ(map.layers.size(), expected["layers"].size());
    EXPECT_EQ(std::ssize(map.objects), expected["objects"].as_int());
    std::int64_t walls = 0;
    for (std::size_t i = 0; i < map.layers.size(); ++i) {
        const View layer = expected["layers"].at(i);
        EXPECT_EQ(checksum_of(map.layers[i]), layer["gid_crc32"].as_int());
        if (layer["name"] == "Collision") walls += layer["nonzero"].as_int();
    }
    const std::string_view orientation = expected["orientation"].as_text();
    if (orientation == "orthogonal" || orientation == "isometric") {
        EXPECT_EQ(std::ranges::count(map_files::read_map_file(path, {}).terrain, closed_to_walking),
                  walls);
    } else {
        EXPECT_MENTIONS(failure_message([&] { map_files::read_map_file(path, {}); }),
                        cat("'", orientation, "' is not supported"));
    }
}

class SharedMaps : public ::testing::TestWithParam<std::string> {};

TEST_P(SharedMaps, DecodeToTheChecksumsOfTheirIndex) {
    const std::string folder = support::shared_data(GetParam());
    if (folder.empty()) GTEST_SKIP() << "no shared data";
    const Value index = read_yaml(folder + "/index.json").to_value();
    EXPECT_GT(index.size(), 0U);
    for (const auto [name, expected] : index.entries()) {
        expect_as_indexed(cat(folder, "/", name.as_text()), expected);
    }
}

INSTANTIATE_TEST_SUITE_P(MapFile, SharedMaps,
                         ::testing::Values("game-tmw", "game-tuxemon", "tiled-rs", "tiled-pytiled",
                                           "tiled-flame-hex"));

}  // namespace
}  // namespace strake::testing
