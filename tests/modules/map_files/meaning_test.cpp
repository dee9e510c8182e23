// What the settings make of layers, tiles and objects.
#include "samples.hpp"

namespace strake::map_files {
namespace {

std::string with_objects(const std::string& objects) {
    return xml_map(cat("<objectgroup>", objects, "</objectgroup><group name='Collision'/>"),
                   "width='4' height='4'");
}

const char* const described_tiles = R"(<tileset firstgid='1'>
<tile id='0' type='Rock'/>
<tile id='1'><properties><property name='solid' type='bool' value='true'/></properties></tile>
<tile id='2'><properties><property name='solid' type='bool' value='false'/></properties></tile>
<tile id='3'><objectgroup><object width='3' height='3'/></objectgroup></tile>
</tileset><group name='Town'><layer name='Ground'><data encoding='csv'>3221225473,2,3,4</data></layer></group>)";

TEST_F(MapFile, WallsAreChosenByLayerClassPropertyOrShapes) {
    const std::string map = xml_map(described_tiles);
    EXPECT_EQ(picture(map, "walls: {layer: town}"), "##/##/");
    EXPECT_EQ(picture(map, "walls: {class: rock}"), "#./../");
    EXPECT_EQ(picture(map, "walls: {property: solid}"), ".#/../");
    EXPECT_EQ(picture(map, "walls: {property: solid, value: false}"), "../#./");
    EXPECT_EQ(picture(map, "walls: {shapes: true}"), "../.#/");
    EXPECT_EQ(picture(map, "walls: {class: rock, layer: Roof}"), "../../");
    EXPECT_EQ(
        picture(map,
                "walls: [{layer: Ground, closes: shots}, {class: rock, closes: [walking, sight]}]"),
        "72/22/");
}

TEST_F(MapFile, ATileHasItsLayersPropertiesUnlessItSaysOtherwise) {
    EXPECT_EQ(
        picture(xml_map(cat(described_tiles,
                            "<layer><properties><property name='solid' value='true'/></properties>"
                            "<data encoding='csv'>9,0,3,0</data></layer>")),
                "walls: {property: solid}"),
        "##/../");
}

TEST_F(MapFile, ShotsAndSightHaveLayersOfTheirOwnByDefault) {
    EXPECT_EQ(picture(xml_map(R"(<layer name='Collision'><data encoding='csv'>1,0,0,1</data></layer>
<layer name='Blocks shots'><data encoding='csv'>0,1,0,1</data></layer>
<layer name='Blocks sight'><data encoding='csv'>0,0,1,1</data></layer>)")),
              "#2/47/");
}

TEST_F(MapFile, WarnsWhenNothingGivesWalls) {
    const std::string map =
        xml_map("<objectgroup name='Colision'><object type='block'/></objectgroup>");
    EXPECT_TRUE(says(warnings(map), "all open; layers: 'Colision'; object classes: 'block'"));
    EXPECT_EQ(warnings(map, "walls: []"), "");
    EXPECT_EQ(warnings(xml_map(xml_walls("encoding='csv'", "0,0,0,0"))), "");
}

TEST_F(MapFile, SpawnsHaveAreasValuesAndHolders) {
    const MapData map = read(with_objects(
        xml_object("id='3' type='spawn' name='coin'", "holder:object=2;amount=5") +
        xml_object("id='1' name='Nest' class='Spawn' x='10' y='10' width='20' height='30'",
                   "proto=rat;count=3;facing=-90;note=x;critters.speed:float=1.5") +
        xml_object("id='2' type='spawn' name='bag'", "holder:object=1;slot=hand") +
        xml_object("type='spawn' name='bat' x='0' y='0'") +
        xml_object("type='spawn' name='ant' x='0' y='0'", "", "<point/>")));
    EXPECT_EQ(things_of(map),
              "spawn rat count 3 at [1, 1][2, 3] facing 270 {\"critters.speed\":1.5} (bag in hand "
              "(coin amount 5))\n"
              "spawn bat\nspawn ant at [0, 0][0, 0]\n");
    EXPECT_EQ(join(map.warnings, "\n"), "");
}

TEST_F(MapFile, ObjectsCanBeWarpsEntrancesStaticItemsAndTriggers) {
    const MapData map = read(with_objects(
        xml_object("id='1' type='warp' width='20' height='10'",
                   "dest_map=002-1;dest_x=6;dest_y:int=7") +
        xml_object("id='2' type='warp' x='35' y='35'",
                   "dest_map:file=../cave.tmx;dest_entrance=top") +
        xml_object("id='3' type='entrance' name='top' y='20' width='20' height='10'", "facing=90") +
        xml_object("id='4' type='static' name='old oak' x='15' y='15'",
                   "proto=tree;closes=walking,sight;age:int=9;cells=2,1 1,1 9,9") +
        xml_object("id='4' type='trigger' x='5' y='5'", "", "<polyline points='0,0 0,20'/>")));
    EXPECT_EQ(things_of(map),
              "static 4 tree/old oak [1, 1][2, 1] closes 5 {\"age\":9}\n"
              "trigger 2147483648 / [0, 0][0, 1][0, 2] closes 0 null\n"
              "warp 1 [0, 0][1, 0] to 002-1/[6, 7]\nwarp 2 [3, 3] to cave/top\n"
              "entrance top [0, 2] facing 90\nentrance top [1, 2] facing 90\n");
    EXPECT_EQ(picture_of(map), "..../..../..../..../");
}

TEST_F(MapFile, SettingsNameThePropertiesThatCarryFields) {
    const std::string map = with_objects(xml_object("id='1' type='door' x='5' y='5'", "to=inn") +
                                         xml_object("type='mob' x='5' y='5'", "kind=rat;most=4") +
                                         xml_object("type='spawn' name='bat'"));
    EXPECT_EQ(things_of(read(map,
                             "warps: {class: door, fields: {map: to}}\n"
                             "spawns: {property: kind, fields: {proto: kind, count: most}}")),
              "spawn rat count 4 at [0, 0][0, 0]\nwarp 1 [0, 0] to inn/\n");
}

TEST_F(MapFile, TilesCanBeSpawnsAndWarps) {
    const std::string map = xml_map(R"(<tileset firstgid='1'>
<tile id='0'><properties><property name='mob' value='rat'/></properties></tile></tileset>
<layer id='1'><data encoding='csv'>1,0,0,1</data></layer>
<layer id='2' name='Pit'><properties><property name='dest_map' value='cellar'/></properties>
<data encoding='csv'>0,2,0,0</data></layer>)");
    EXPECT_EQ(
        things_of(read(map, "spawns: {property: mob, fields: {proto: mob}}\nwarps: {layer: Pit}")),
        "spawn rat at [0, 0][0, 0]\nspawn rat at [1, 1][1, 1]\n"
        "warp 12884901889 [1, 0] to cellar/\n");
}

TEST_F(MapFile, AnObjectWithBadFieldsIsInertAndSaysWhy) {
    for (const auto& [object, why] : std::vector<std::pair<std::string, const char*>>{
             {xml_object("type='spawn'"), ".tmx:2:14: this spawn is inert: it has neither a name"},
             {xml_object("type='spawn' name='rat'", "count=few"), "its count 'few' is no whole"},
             {xml_object("type='spawn' name='rat' x='1e300'"), "outside the map"},
             {xml_object("id='1' type='spawn' name='bag'", "holder=1"), "its holder, object 1,"},
             {xml_object("type='spawn' name='bag'", "holder=8"), "its holder, object 8,"},
             {xml_object("type='warp'"), "leads nowhere; give it the property 'dest_map'"},
             {xml_object("type='warp'", "dest_x=1"), "lacks the property 'dest_y'"},
             {xml_object("type='warp'", "dest_x=-1;dest_y=1"), "its dest_x '-1' is no column"},
             {xml_object("type='static'", "closes=sigth"), "did you mean 'sight'?"}}) {
        const MapData map = read(with_objects(object));
        EXPECT_EQ(things_of(map), "");
        EXPECT_TRUE(says(join(map.warnings, "\n"), why));
    }
}

TEST_F(MapFile, ReportsEdgeAndOneWayWallsAndActionStringsAsIgnored) {
    const std::string map = xml_map(cat(
        "<tileset firstgid='1'><tile id='0'><properties><property name='enter_from' value='left'/>",
        "</properties></tile></tileset><layer><data "
        "encoding='csv'>1,1,0,1</data></layer>\n<objectgroup>",
        xml_object("type='collision-line'"),
        xml_object("type='event'", "act1=transition_teleport a.tmx,1,1"),
        "</objectgroup><objectgroup name='Collision'>",
        xml_object("", "", "<polyline points='0,0 9,9'/>"), "</objectgroup>"));
    EXPECT_EQ(picture(map), "../../");
    EXPECT_TRUE(says(warnings(map), ".tmx:3:14: edge walls are ignored: 2 in"));
    EXPECT_TRUE(says(warnings(map), "one-way walls are ignored: 3 in"));
    EXPECT_TRUE(says(warnings(map), "warps in action strings are ignored: 1 in"));
    EXPECT_TRUE(
        says(warnings(map, "ignored: {class: event, as: events}"), "events are ignored: 1"));
}

TEST_F(MapFile, RefusesBadRules) {
    for (const auto& [settings, why] : std::vector<std::pair<const char*, const char*>>{
             {"walls: Collision", "expected a rule, such as {layer: Walls}"},
             {"walls: {layr: A}", "did you mean 'layer'?"},
             {"walls: {layer: [A, B]}", "'layer' takes one value"},
             {"walls: {closes: shots}", "a rule needs a layer"},
             {"walls: {layer: A, value: 1}", "'value' needs a 'property'"},
             {"walls: {layer: A, closes: flying}", "expected one of walking, shots, sight"},
             {"warps: {class: a, closes: shots}", "unknown key 'closes'"},
             {"spawns: {class: a, fields: {cont: n}}", "did you mean 'count'?"}}) {
        EXPECT_TRUE(says(error(xml_map(""), settings), why));
    }
}

}  // namespace
}  // namespace strake::map_files
