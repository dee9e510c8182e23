// Damaged and oversized files.
#include <filesystem>
#include <random>

#include <sys/stat.h>

#include "files/limits.hpp"
#include "samples.hpp"

namespace strake::map_files {
namespace {

std::string times(std::size_t count, std::string_view piece) {
    std::string text;
    for (std::size_t at = 0; at < count; ++at) text += piece;
    return text;
}

std::vector<std::string> one_map_of_each_format() {
    return {xml_map(cat("<tileset firstgid='1'><tile id='0' type='static'/></tileset>",
                        xml_walls("encoding='csv'", "1,0,0,0"), "<objectgroup>",
                        xml_object("type='spawn' name='a' rotation='30'", "count:int=2",
                                   "<polygon points='0,0 9,1 5,5'/>"),
                        "</objectgroup>")),
            json_map("{'type':'tilelayer','name':'Collision','data':[1,0,0,0]},"
                     "{'type':'objectgroup','objects':[{'type':'warp','gid':1,'properties':"
                     "[{'name':'dest_x','type':'int','value':1}]}]}"),
            "type octile\nheight 2\nwidth 2\nmap\n@.\n.."};
}

TEST_F(MapFile, RefusesEveryTruncationByName) {
    for (const std::string& text : one_map_of_each_format()) {
        ASSERT_EQ(error(text), "");
        for (std::size_t size = 0; size < text.size(); ++size) {
            EXPECT_TRUE(says(error(text.substr(0, size)), "côte nord.tmx:")) << size;
        }
    }
}

TEST_F(MapFile, RandomDamageIsReadOrRefusedAsABadMap) {
    std::mt19937 random{4};
    constexpr std::string_view letters = "0199-e.,<>/'\"[]{}: x\xff";
    for (const std::string& clean : one_map_of_each_format()) {
        for (int round = 0; round < 300; ++round) {
            std::string text = clean;
            text.replace(random() % text.size(), random() % 3, random() % 4,
                         letters[random() % letters.size()]);
            const std::string code = testing::refusal_code([&] { read(text); });
            EXPECT_TRUE(code.empty() || code == "bad_map") << code << ": " << text;
        }
    }
}

TEST_F(MapFile, SaysWhatIsWrongAndWhere) {
    const auto layer = [](const char* attributes, const char* tiles) {
        return xml_map(xml_walls(attributes, tiles));
    };
    for (const auto& [text, why] : std::vector<std::pair<std::string, const char*>>{
             {layer("encoding='csv'", "0,0,0"),
              ".tmx:2:25: layer 'Collision': it has 3 tiles instead of 4"},
             {layer("encoding='csv'", "0,0,0,0,0"), "more than its 4 tiles"},
             {layer("encoding='csv'", "0,-1,0,0"), "tile 2 is '-1'"},
             {layer("encoding='base64'", "AA*A"), "'*' does not belong"},
             {layer("encoding='base64' compression='zstd'", "AAAA"), "damaged"},
             {layer("encoding='base64' compression='lzma'", "AAAA"), "'lzma' is not supported"},
             {xml_map("<layer name='Roof'><data encoding='csv'>1</data></layer>"), "layer 'Roof'"},
             {xml_map("<layer width='3'/>"), "is 3 by 2, but the map is 2 by 2"},
             {xml_map("", "width='2x' height='2'"), ":1:37: 'width' is '2x'; expected a whole"},
             {xml_map("", "width='2'"), ":1:1: 'height' is missing"},
             {xml_map("", "width='2' height='2' orientation='staggered'"),
              "'staggered' is not supported"},
             {xml_map("", "width='2' height='2' staggeraxis='z'"), "expected x or y"},
             {xml_map("<a>caf\xe9</a>"), ":2:1: this line is not valid UTF-8"},
             {xml_map("") + "<map/>", "something follows </map>"},
             {"<tileset/>", "expected a Tiled map, but this is a 'tileset'"},
             {json("{'width': 2}"), "no 'layers'"},
             {json_map(" {'type':'tilelayer','width':true}"), ".tmx:2:22: 'width' is 'true'"},
             {json_map("{'type':'tilelayer',}"), ".tmx:2:21: the JSON is damaged"},
             {json_map("{'type':'tilelayer','data':[[0,0],[0,0]]}"), "one flat list"},
             {"type octile\nheight 1\nwidth 2\nmap\n.?", ":5:2: '?' is no cell"},
             {"type octile\nheight 1\nwidth 1\nmap\n.\n.",
              ":6:1: the map has more than its 1 rows"},
             {"Dear reader\n", "this is no Tiled map"},
             {" \n", "the file is empty"}}) {
        EXPECT_TRUE(says(error(text), why));
    }
}

TEST_F(MapFile, RefusesWhatIsTooLargeByItsLimit) {
    const std::string large = "width='2000' height='2000'";
    const std::string zeros = "eJxjYBgFo2AUDHcAAAPoAAE=";
    folder.write("fat.tx", cat("<template><object name='", times(1 << 17, "a"), "'/></template>"));
    for (const auto& [text, why] : std::vector<std::pair<std::string, const char*>>{
             {xml_map("", "width='99999' height='99999'"), "beyond the limits"},
             {"type octile\nheight 99999\nwidth 99999\nmap\n.", "beyond the limits"},
             {xml_map(xml_walls("encoding='csv'",
                                "<chunk x='0' y='0' width='1' height='1'>1</chunk>"
                                "<chunk x='2000000000' y='0' width='1' height='1'>1</chunk>"),
                      "width='1' height='1' infinite='1'"),
              "beyond the limits"},
             {xml_map(xml_walls("encoding='base64' compression='zlib'", zeros)),
              "larger than the layer"},
             {xml_map(times(17, "<layer/>"), large), "limit of 64000000 tiles"},
             {xml_map(times(200, "<group>") + times(200, "</group>")), "limit of 100"},
             {json_map(times(200, "[")), "limit of 100"},
             {xml_map(cat("<objectgroup>", times(600, "<object template='fat.tx'/>"),
                          "</objectgroup>")),
              "bytes copied from templates"},
             {xml_map(cat("<objectgroup><object type='trigger'><polyline points='0,0 "
                          "1e11,0'/></object></objectgroup>")),
              "limit of 32000000 cells"}}) {
        EXPECT_TRUE(says(error(text), why));
    }
    const std::string path = folder.write("huge.tmx", "");
    std::filesystem::resize_file(path, max_bytes + 1);
    EXPECT_TRUE(
        says(testing::failure_message([&] { read_map_file(path, {}); }), "the limit is 67108864"));
}

TEST_F(MapFile, RefusesLinksToPipesDevicesAndThemselves) {
    ASSERT_EQ(::mkfifo((folder / "pipe.tsx").c_str(), 0600), 0);
    folder.write("loop.tsx", "<tileset source='loop.tsx'/>");
    folder.write("cut.tsx", "<tileset><tile");
    folder.write("loop.tx", "<template><object template='loop.tx'/></template>");
    const auto with_tileset = [&](const char* source) {
        return error(xml_map(cat("<tileset source='", source, "'/>")));
    };
    EXPECT_TRUE(says(with_tileset("pipe.tsx"), ".tmx:2:10: cannot read"));
    EXPECT_TRUE(says(with_tileset("/dev/zero"), "not a regular file"));
    EXPECT_TRUE(says(with_tileset("loop.tsx"), "loop.tsx:1:10: a tileset's file may not"));
    EXPECT_TRUE(says(with_tileset("cut.tsx"), "cut.tsx:1:"));
    EXPECT_TRUE(says(with_tileset("côte nord.tmx"), "expected a Tiled tileset"));
    EXPECT_TRUE(says(error(xml_map("<objectgroup><object template='loop.tx'/></objectgroup>")),
                     "loop.tx:1:19: a template may not itself use a template"));
}

TEST_F(MapFile, AMissingTilesetIsAnErrorOnlyIfItMayHoldWalls) {
    const std::string map =
        xml_map("<tileset source='gone.tsx'/>" + xml_walls("encoding='csv'", "1,0,0,0"));
    EXPECT_EQ(picture(map), "#./../");
    EXPECT_TRUE(says(warnings(map), "gone.tsx does not exist"));
    EXPECT_TRUE(
        says(error(map, "walls: {property: solid}"), "does not exist, and it may hold walls"));
}

TEST_F(MapFile, KeepsOnlyTheFirstWarnings) {
    const MapData map =
        read(xml_map(cat("<objectgroup>", times(150, "<object type='warp'/>"), "</objectgroup>")),
             "walls: []");
    ASSERT_EQ(map.warnings.size(), max_warnings);
    EXPECT_TRUE(says(map.warnings.back(), "50 more warnings"));
}

}  // namespace
}  // namespace strake::map_files
