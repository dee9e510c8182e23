// The formats: encodings, layouts, linked files and properties.
#include <array>

#include "samples.hpp"

namespace strake::map_files {
namespace {

TEST_F(MapFile, ReadsEveryEncodingAlikeInXmlAndJson) {
    EXPECT_EQ(picture(xml_map(xml_walls("", "<tile/><tile gid='7'/><tile gid='0'/><tile/>"))),
              ".#/../");
    EXPECT_EQ(picture(xml_map(xml_walls("encoding='csv'", "\n0,7,<!-- a note -->\n0, 0\n"))),
              ".#/../");
    EXPECT_EQ(picture(json_map("{'type':'tilelayer','name':'Collision','data':[0,7.0,0,0]}")),
              ".#/../");
    const std::array<std::pair<const char*, const char*>, 4> packings{{
        {"", "AAAAAAcAAAAAAAAAAAAAAA=="},
        {"zlib", "eJxjYGBgYGdAAAAAZAAI"},
        {"gzip", "H4sIAAAAAAACA2NgYGBgZ0AAANqiI5gQAAAA"},
        {"zstd", "KLUv/QRYZQAAMAAAAAAHAAEAGygCLizZ5g=="},
    }};
    for (const auto& [how, data] : packings) {
        const std::string xml =
            xml_walls(cat("encoding='base64' compression='", how, "'"), cat("\n ", data, "\n"));
        const std::string layer = cat("{'type':'tilelayer','name':'Collision','encoding':'base64',",
                                      "'compression':'", how, "','data':'", data, "'}");
        EXPECT_EQ(picture(xml_map(xml)), ".#/../") << how;
        EXPECT_EQ(picture(json_map(layer)), ".#/../") << how;
    }
}

TEST_F(MapFile, JoinsCollisionLayersOfAnyCaseGroupOrVisibility) {
    EXPECT_EQ(picture(xml_map(R"(
<layer name='Ground'><data encoding='csv'>1,1,1,1</data></layer>
<layer name='collision'><data encoding='csv'>2147483649,2147483648,0,0</data></layer>
<group><group><layer name='COLLISION ' visible='0'><data encoding='csv'>0,0,0,1</data></layer>
</group></group>)")),
              "#./.#/");
}

TEST_F(MapFile, AShiftedLayerClosesTheCellsThatItIsDrawnOn) {
    const std::string walls = xml_walls("encoding='csv'", "1,1,0,0");
    EXPECT_EQ(
        picture(xml_map(cat("<group offsetx='9'><group offsety='6'>", walls, "</group></group>"))),
        "../.#/");
    EXPECT_EQ(picture(xml_map(cat("<group offsety='-4'>", walls, "</group>"))), "##/../");
}

TEST_F(MapFile, AnInfiniteMapCoversItsChunks) {
    const MapData xml = read(xml_map(R"(
<layer name='Ground'><data encoding='csv'><chunk x='0' y='0' width='2' height='1'>1,1</chunk></data></layer>
<layer name='Collision'><data><chunk x='-2' y='-1' width='2' height='1'><tile/><tile gid='1'/></chunk></data></layer>
<objectgroup><object name='rat' type='spawn' x='5' y='5'/></objectgroup>)",
                                     "width='9' height='9' infinite='1'"));
    const MapData twin = read(json_map(R"(
{'type':'tilelayer','chunks':[{'x':0,'y':0,'width':2,'height':1,'data':[1,1]}]},
{'type':'group','layers':[{'type':'tilelayer','name':'Collision','chunks':[{'x':-2,'y':-1,'width':2,'height':1,'data':[0,1]}]}]},
{'type':'objectgroup','objects':[{'name':'rat','class':'spawn','x':5,'y':5}]})",
                                       "'width':9,'height':9,'infinite':true"));
    for (const MapData* map : {&xml, &twin}) {
        EXPECT_EQ(picture_of(*map), ".#../..../");
        EXPECT_EQ(things_of(*map), "spawn rat at [2, 1][2, 1]\n");
    }
}

TEST_F(MapFile, FindsTheHexUnderAnObjectInEachLayout) {
    struct Layout {
        const char* attributes;
        Geometry geometry;
        /// A pixel near the far end of hex [2, 2], along the staggered lines.
        const char* point;
    };
    for (const Layout layout :
         {Layout{"staggeraxis='x' staggerindex='odd'", Geometry::hex_x_odd, "x='19' y='29'"},
          Layout{"staggeraxis='x' staggerindex='even'", Geometry::hex_x_even, "x='19' y='34'"},
          Layout{"staggeraxis='y' staggerindex='odd'", Geometry::hex_y_odd, "x='29' y='19'"},
          Layout{"staggeraxis='y' staggerindex='even'", Geometry::hex_y_even, "x='34' y='19'"}}) {
        const MapData map =
            read(xml_map(cat("<objectgroup><object type='entrance' name='in' ", layout.point,
                             "/></objectgroup>"),
                         cat("width='5' height='5' orientation='hexagonal' hexsidelength='4' ",
                             layout.attributes)));
        EXPECT_EQ(name_of(map.geometry), name_of(layout.geometry));
        EXPECT_EQ(things_of(map), "entrance in [2, 2] facing -1\n") << layout.attributes;
    }
}

TEST_F(MapFile, AnInfiniteHexMapKeepsItsStagger) {
    EXPECT_EQ(picture(xml_map(xml_walls("encoding='csv'",
                                        "<chunk x='-1' y='-1' width='1' height='1'>1</chunk>"),
                              "width='9' height='9' infinite='1' orientation='hexagonal' "
                              "hexsidelength='4' staggeraxis='x' staggerindex='odd'")),
              ".#/");
}

TEST_F(MapFile, IsometricAndObliqueMapsAreSquareGrids) {
    const auto entrance = [&](std::string_view header, std::string_view shift) {
        return things_of(read(cat(
            "<map width='4' height='4' tilewidth='20' tileheight='10' ", header, "><objectgroup ",
            shift, "><object type='entrance' name='in' x='25' y='15'/></objectgroup></map>")));
    };
    EXPECT_EQ(entrance("orientation='isometric'", ""), "entrance in [2, 1] facing -1\n");
    EXPECT_EQ(entrance("orientation='isometric'", "offsety='10'"),
              "entrance in [3, 2] facing -1\n");
    EXPECT_EQ(entrance("orientation='oblique' skewx='20'", ""), "entrance in [1, 1] facing -1\n");
    EXPECT_EQ(entrance("orientation='oblique' skewx='20'", "offsety='10'"),
              "entrance in [0, 2] facing -1\n");
}

TEST_F(MapFile, AnObjectCoversTheCellsWhoseCentresItHolds) {
    const auto covered = [&](std::string_view attributes, std::string_view shape = "") {
        return picture(xml_map(cat("<objectgroup name='Collision'>",
                                   xml_object(attributes, "", shape), "</objectgroup>"),
                               "width='4' height='4'"));
    };
    EXPECT_EQ(covered("x='9' y='11' width='22' height='10'"), "..../.##./..../..../");
    EXPECT_EQ(covered("x='11' y='1' width='2' height='2'"), ".#../..../..../..../");
    EXPECT_EQ(covered("x='-50' y='30' width='500' height='500'"), "..../..../..../####/");
    EXPECT_EQ(covered("x='20' width='30' height='10' rotation='90'"), ".#../.#../.#../..../");
    EXPECT_EQ(covered("width='40' height='40'", "<ellipse/>"), ".##./####/####/.##./");
    EXPECT_EQ(covered("width='40' height='20'", "<capsule/>"), "####/####/..../..../");
    EXPECT_EQ(covered("x='10'", "<polygon points='0,0 31,0 0,31'/>"), ".###/.##./.#../..../");
    EXPECT_EQ(covered("x='35' y='25'", "<point/>"), "..../..../...#/..../");
    EXPECT_EQ(covered("gid='1' x='10' y='30' width='10' height='20'"), "..../.#../.#../..../");
}

TEST_F(MapFile, ObjectsInheritFromTemplatesAndTilesInEitherFormat) {
    folder.write("sets/mes tuiles é.tsj", json(R"({'type':'tileset','tilewidth':10,'tileheight':10,
'objectalignment':'topleft','image':'absent.png','tiles':[{'id':2,'type':'spawn','properties':[
{'name':'proto','type':'string','value':'rat'},{'name':'count','type':'int','value':1},
{'name':'amount','type':'int','value':1}]}]})"));
    folder.write("kinds/nest.tx",
                 cat("<template><tileset firstgid='5' source='../sets/mes tuiles é.tsj'/>",
                     xml_object("gid='7'", "count:int=2;amount:int=2"), "</template>"));
    folder.write("kinds/gate.tj",
                 json(R"({'type':'template','object':{'name':'gate','type':'static',
'polygon':[{'x':0,'y':0},{'x':20,'y':0},{'x':20,'y':10},{'x':0,'y':10}]}})"));
    const std::string expected =
        "static 4 /gate [0, 1][1, 1] closes 0 null\n"
        "spawn rat count 2 amount 3 at [1, 0][1, 0]\n";
    EXPECT_EQ(things_of(read(xml_map(cat(
                  "<objectgroup>", xml_object("template='kinds/nest.tx' x='10'", "amount:int=3"),
                  "<object id='4' template='kinds/gate.tj' y='10'/></objectgroup>")))),
              expected);
    EXPECT_EQ(things_of(read(json_map(R"({'type':'objectgroup','objects':[
{'template':'kinds\\nest.tx','x':10,'y':0,'properties':[{'name':'amount','type':'int','value':3}]},
{'id':4,'template':'kinds/gate.tj','x':0,'y':10}]})"))),
              expected);
}

TEST_F(MapFile, PropertiesKeepTheirTypesInXmlAndJson) {
    const MapData xml = read(xml_map(R"(<objectgroup><object type='static' x='1'><properties>
<property name='a' value='7'/><property name='b' type='int' value='-7'/>
<property name='c' type='float' value='2'/><property name='d' type='bool' value='true'/>
<property name='e'>two
lines &amp; é</property><property name='f' type='object' value='4'/>
<property name='g' type='class'><properties><property name='data' type='list'><item type='int' value='3'/></property></properties></property>
<property name='h' type='list'><item value='x'/><item type='list'><item type='bool' value='false'/></item></property>
<property name='i' type='color' value='#ff0000ff'/></properties></object></objectgroup>)"));
    const MapData twin =
        read(json_map(R"({'type':'objectgroup','objects':[{'type':'static','x':1,'properties':[
{'name':'a','type':'string','value':'7'},{'name':'b','type':'int','value':-7},
{'name':'c','type':'float','value':2},{'name':'d','type':'bool','value':true},
{'name':'e','type':'string','value':'two\nlines & \u00e9'},{'name':'f','type':'object','value':4},
{'name':'g','type':'class','value':{'data':[{'type':'int','value':3}]}},
{'name':'h','type':'list','value':[{'type':'string','value':'x'},{'type':'list','value':[{'type':'bool','value':false}]}]},
{'name':'i','type':'color','value':'#ff0000ff'}]}]})"));
    const Value expected = Value::map({{"a", "7"},
                                       {"b", -7},
                                       {"c", 2.0},
                                       {"d", true},
                                       {"e", "two\nlines & é"},
                                       {"f", 4},
                                       {"g", Value::map({{"data", Value::list({3})}})},
                                       {"h", Value::list({"x", Value::list({false})})},
                                       {"i", "#ff0000ff"}});
    EXPECT_TRUE(xml.static_items.at(0).values == expected) << things_of(xml);
    EXPECT_TRUE(twin.static_items.at(0).values == expected) << things_of(twin);
}

TEST_F(MapFile, ReadsTheJsonOfEarlyVersions) {
    const std::string text = json_map(
        "{'type':'tilelayer','data':[1,2,0,0]},{'type':'objectgroup','objects':["
        "{'type':'spawn','x':0,'y':10,'properties':{'proto':'rat','count':3}}]}",
        "'width':2,'height':2,'tilesets':[{'firstgid':1,'tileproperties':{'1':{'solid':true}}}]");
    const MapData map = read(text, "walls: {property: solid}");
    EXPECT_EQ(picture_of(map), ".#/../");
    EXPECT_EQ(things_of(map), "spawn rat count 3 at [0, 1][0, 1]\n");
}

TEST_F(MapFile, ReadsAPlainGrid) {
    EXPECT_EQ(picture("type octile\nheight 2\nwidth 4\nmap\n.GSW\n@OT#\n\n"), "...#/7777/");
}

std::string saved_as(std::string_view how, std::string_view text) {
    std::string bytes;
    for (const char letter : text) {
        if (how == "crlf" && letter == '\n') bytes += '\r';
        if (how == "\xfe\xff") bytes += '\0';
        bytes += letter;
        if (how == "\xff\xfe") bytes += '\0';
    }
    return how == "crlf" ? bytes : cat(how, bytes);
}

TEST_F(MapFile, AByteOrderMarkCrlfOrUtf16ChangesNothing) {
    const std::string tileset =
        "<?xml version='1.0' encoding='UTF-8'?>\n<tileset>\n<tile id='0' type='rock'/></tileset>";
    const std::array<std::string, 3> maps{
        xml_map("<tileset firstgid='1' source='set.tsx'/>" +
                xml_walls("encoding='csv'", "\n1,0,\n0,0\n")),
        json_map("{'type':'tilelayer',\n'data':[1,0,0,0]}",
                 "'width':2,'height':2,'tilesets':[{'firstgid':1,'source':'set.tsx'}]"),
        "type octile\nheight 2\nwidth 2\nmap\nW.\n..\n"};
    for (const char* how : {"crlf", "\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"}) {
        folder.write("set.tsx", saved_as(how, tileset));
        for (const std::string& map : maps) {
            EXPECT_EQ(picture(saved_as(how, map), "walls: {class: rock}"), "#./../") << map;
        }
        EXPECT_TRUE(says(error(saved_as(how, xml_map("\n <layer width='x'/>"))), ".tmx:3:9: "));
    }
}

}  // namespace
}  // namespace strake::map_files
