// Maps from their files, and the camera.
#include <strake/internal/tiled/tilesets.hpp>

#include "support/paths.hpp"
#include "viewer.hpp"

namespace viewer {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr std::array every_shape{
    "orientation='orthogonal'",
    "orientation='isometric'",
    "orientation='hexagonal' hexsidelength='16' staggeraxis='x' staggerindex='odd'",
    "orientation='hexagonal' hexsidelength='16' staggeraxis='x' staggerindex='even'",
    "orientation='hexagonal' hexsidelength='16' staggeraxis='y' staggerindex='odd'",
    "orientation='hexagonal' hexsidelength='16' staggeraxis='y' staggerindex='even'"};

class Tiles : public Viewing {
public:
    /// Clockwise from the top left.
    std::vector<Color> quarters_of(Cell cell) {
        return {color_at(cell, {-8, -8}), color_at(cell, {8, -8}), color_at(cell, {8, 8}),
                color_at(cell, {-8, 8})};
    }
};

TEST_F(Tiles, AreFlippedAsTiledFlipsThem) {
    using namespace tiled;
    enter(map_with(
        layer("name='Signs'", {{{16, 22}, quarters},
                               {{17, 22}, quarters | flipped_across},
                               {{18, 22}, quarters | flipped_down},
                               {{19, 22}, quarters | flipped_diagonally},
                               {{20, 22}, quarters | flipped_diagonally | flipped_across}})));
    EXPECT_THAT(quarters_of({16, 22}), ElementsAre(red, green, blue, yellow));
    EXPECT_THAT(quarters_of({17, 22}), ElementsAre(green, red, yellow, blue));
    EXPECT_THAT(quarters_of({18, 22}), ElementsAre(yellow, blue, green, red));
    EXPECT_THAT(quarters_of({19, 22}), ElementsAre(red, yellow, blue, green));
    // Tiled's quarter turn to the right.
    EXPECT_THAT(quarters_of({20, 22}), ElementsAre(yellow, red, green, blue));
    EXPECT_THAT(warnings, IsEmpty());

    enter(map_with(layer("name='Signs'", {{{22, 22}, quarters | flipped_diagonally | turned_120}}),
                   every_shape[4]));
    EXPECT_THAT(quarters_of({22, 22}), ElementsAre(blue, yellow, red, green));
}

TEST_F(Tiles, HeedTheirLayersAndPlayTheirAnimations) {
    enter(map_with(
        layer("name='Moved' offsetx='16' offsety='-32'", {{{16, 22}, blue_tile}}) +
        layer("name='Faint' opacity='0.5'", {{{18, 22}, blue_tile}}) +
        layer("name='Hidden' visible='0'", {{{19, 22}, blue_tile}}) +
        layer("name='Collision'", {{{20, 22}, blue_tile}}) +
        layer("name='Tinted' tintcolor='#00ffff'", {{{21, 22}, floor_tile}, {{22, 22}, 0}}) +
        layer("name='Water'", {{{23, 22}, blinking}}) +
        "<imagelayer name='Sky' offsetx='0' offsety='800' repeatx='1'>"
        "<image source='../spot.png'/></imagelayer>"));
    EXPECT_EQ(color_at({16, 22}), white);
    EXPECT_EQ(color_at({16, 21}, {-8, 0}), white);
    EXPECT_EQ(color_at({17, 21}, {-8, 0}), blue);
    EXPECT_NEAR(color_at({18, 22}).r, 127, 1);
    EXPECT_EQ(color_at({19, 22}), white);
    EXPECT_EQ(color_at({20, 22}), white);
    EXPECT_EQ(color_at({21, 22}), cyan);
    EXPECT_EQ(color_at({27, 25}, {0, -12}), green);

    pass(400ms - now % 400ms + 99ms);
    EXPECT_EQ(color_at({23, 22}), red);
    pass(1ms);
    EXPECT_EQ(color_at({23, 22}), blue);
    pass(300ms);
    EXPECT_EQ(color_at({23, 22}), red);
}

TEST_F(Tiles, ThatStandAreSortedWithTheCritters) {
    const std::vector<Placed> trees{{{20, 20}, tree}};
    const std::array maps{
        map_with(layer("name='Standing'", trees)),
        map_with(layer("name='Any'", trees) + layer("name='Collision'", trees)),
        map_with("<objectgroup><object id='1' gid='11' x='640' y='672'/></objectgroup>")};
    for (const std::string& text : maps) {
        enter(text, {20, 21});
        EXPECT_EQ(color_at({20, 21}, {0, -30}), red);
        move_to(map, Cell{20, 19});
        // Behind the tree, and faintly seen through it.
        const Color mixed = color_at({20, 19}, {0, -10});
        EXPECT_GT(mixed.g, mixed.r);
        EXPECT_GT(mixed.r, 50);
    }
    // One whose cell is below the screen still reaches into it.
    enter(map_with(layer("name='Standing'", {{{20, 29}, tree}}) +
                   layer("name='Roof'", {{{22, 19}, blue_tile}})));
    EXPECT_EQ(color_at({20, 27}), green);
    spawn({22, 20}, "player");
    EXPECT_EQ(color_at({22, 20}, {0, -30}), blue);
}

TEST_F(Tiles, LieOnTheCellsThatAreHitOnEveryShapeOfMap) {
    for (const std::string_view shape : every_shape) {
        SCOPED_TRACE(shape);
        enter(
            map_with(layer("name='Marks'", {{{23, 22}, blue_tile}, {{16, 17}, blue_tile}}), shape));
        for (const Cell cell : {Cell{23, 22}, Cell{16, 17}}) {
            EXPECT_EQ(color_at(cell, {-15, -15}), blue);
            EXPECT_EQ(color_at(cell, {15, 15}), blue);
            EXPECT_EQ(color_at(cell, {17, 17}), white);
            for (const Vec off : {Vec{-12, 0}, Vec{12, 0}, Vec{0, -12}, Vec{0, 12}}) {
                EXPECT_EQ(view.hit(view.to_screen(cell) + off * view.zoom()).cell, cell);
            }
        }
        const Geometry geometry = movement.surroundings().terrain()->grid()->geometry();
        for (Direction way = 0; way < direction_count(geometry); ++way) {
            const Vec step =
                view.to_screen(neighbour(geometry, {21, 21}, way)) - view.to_screen({21, 21});
            EXPECT_EQ(view.direction_towards(step), way);
        }
    }
}

TEST_F(Tiles, LeaveNoSeamAtAnyZoomAndCostOnlyWhatIsOnTheScreen) {
    enter(map_with(""));
    ASSERT_EQ(view.zoom(), 1);
    // The window has 20 by 15 cells, and parts of a further row and column.
    EXPECT_LT(art.canvas().counts().triangles, (21 * 16 * 2) + 100);
    EXPECT_LT(art.canvas().counts().batches, 6);
    for (const float zoom : {0.77F, 1.37F, 2.9F}) {
        view.set_zoom(zoom);
        view.scroll({0.3F, 0.6F});
        frame();
        for (int x = 0; x < 130; ++x) {
            const Vec pixel{static_cast<float>(x) + 0.5F, static_cast<float>(x) + 300.5F};
            ASSERT_EQ(frontend.renderer().color_at(pixel), white) << zoom << " at " << x;
        }
    }
}

TEST_F(Tiles, ARemovedStaticItemIsNoLongerDrawn) {
    enter(
        map_with("<objectgroup><object id='7' type='static' gid='4' x='704' y='672'/>"
                 "<object id='8' type='static' x='784' y='656'><properties>"
                 "<property name='proto' value='statue'/></properties><point/></object>"
                 "<object id='9' type='entrance' name='in' gid='4' x='576' y='672'/>"
                 "</objectgroup>"));
    EXPECT_EQ(color_at({22, 20}), blue);
    EXPECT_EQ(color_at({24, 20}, {0, -4}), green);
    EXPECT_EQ(color_at({18, 20}), white);
    for (const int item : {-7, -8}) admin("maps.remove_static", {{"map", map}, {"item", item}});
    exchange();
    EXPECT_EQ(color_at({22, 20}), white);
    EXPECT_EQ(color_at({24, 20}, {0, -4}), white);
}

TEST_F(Tiles, MayHaveAMarginAColourThatIsClearOrAnImageEach) {
    enter(
        map_with("<tileset firstgid='20' tilewidth='32' tileheight='32'>"
                 "<image source='../tiles/flat.png' trans='ff0000'/></tileset>"
                 "<tileset firstgid='30' tilewidth='8' tileheight='8' margin='20' spacing='24'>"
                 "<tileoffset x='12' y='-12'/><image source='../tiles/flat.png'/></tileset>"
                 "<tileset firstgid='40' tilerendersize='grid'>"
                 "<tile id='5'><image source='../spot.png'/></tile></tileset>" +
                 layer("name='More'", {{{22, 20}, 21}, {{24, 20}, 31}, {{26, 20}, 45}})));
    EXPECT_THAT(quarters_of({22, 20}), ElementsAre(white, green, blue, yellow));
    EXPECT_EQ(color_at({24, 20}), blue);
    EXPECT_EQ(color_at({24, 20}, {5, 0}), white);
    EXPECT_THAT(quarters_of({26, 20}), ElementsAre(green, green, green, green));
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Tiles, AMissingImageIsAPlaceholderAndOneWarning) {
    const std::string text = map_with(
        "<tileset firstgid='20' tilewidth='32' tileheight='32'><image "
        "source='lost.png'/></tileset>" +
        layer("name='More'", {{{22, 20}, 20}, {{23, 20}, 21}}));
    enter(text);
    enter(text);
    EXPECT_EQ(color_at({22, 20}, {-14, -14}), Color::rgb(0xff00ff));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("maps/lost.png")));
}

TEST_F(Tiles, AMapWithNoFileOfItsOwnIsDrawnFromItsTerrain) {
    const std::string path = game.folder().write(
        "elsewhere/plain.map", "type octile\nheight 2\nwidth 4\nmap\n..@.\n.W..\n");
    // It has the name, but it is another map.
    game.folder().write("published/maps/plain.tmx", map_with(""));
    enter_file(path, Cell{0, 0});
    const std::set<int> shades{brightness(color_at({3, 1})), brightness(color_at({2, 0})),
                               brightness(color_at({1, 1})), brightness(color_at({5, 0})), 255};
    EXPECT_EQ(shades.size(), 5);
    EXPECT_EQ(view.hit(view.to_screen({3, 1})).cell, (Cell{3, 1}));
    EXPECT_EQ(view.hit(view.to_screen({5, 0})).cell, std::nullopt);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("maps/plain.tmx: its grid is not")));
}

TEST_F(Tiles, ADamagedFileIsAWarningAndNewFilesAreTakenUp) {
    const std::string text = map_with(layer("name='Marks'", {{{22, 20}, blue_tile}}));
    game.folder().write("published/maps/yard.tmx", text.substr(0, 300));
    enter_file(game.folder().write("elsewhere/yard.tmx", text), Cell{20, 20});
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("maps/yard.tmx:1:")));
    EXPECT_NE(color_at({22, 20}), blue);

    view.set_zoom(2);
    game.folder().write("published/maps/yard.tmx", text);
    art.open(game.folder() / "published");
    EXPECT_FALSE(view.ready());
    EXPECT_EQ(view.hit({320, 240}).cell, std::nullopt);
    frame();
    EXPECT_EQ(color_at({22, 20}), blue);
    EXPECT_EQ(view.zoom(), 2);
}

TEST_F(Tiles, TheViewFollowsScrollsAndZoomsAboutTheCursor) {
    enter(map_with(""));
    const Vec middle{320, 240};
    EXPECT_EQ(view.screen_of(id), middle);
    movement.walk({23, 21}, now);
    for (int step = 0; step < 20; ++step) {
        now += 37ms;
        frame();
        const Rect box = view.bounds_of(id).value_or(Rect{});
        EXPECT_NEAR(box.centre().x, middle.x, 0.52);
    }
    move_to(map, Cell{20, 20});

    view.scroll({64, -32});
    EXPECT_FALSE(view.following());
    EXPECT_EQ(view.to_screen({22, 19}), middle);
    const Vec corner = view.to_screen({18, 17});
    view.set_cursor(corner);
    view.zoom_by(0.5F);
    EXPECT_EQ(view.zoom(), 1);
    view.zoom_by(1.5F);
    EXPECT_EQ(view.zoom(), 2);
    EXPECT_EQ(view.to_screen({18, 17}), corner);
    view.zoom_by(100);
    EXPECT_EQ(view.zoom(), MapView::max_zoom);
    view.zoom_by(-100);
    EXPECT_EQ(view.zoom(), MapView::min_zoom);

    view.set_zoom(1);
    view.scroll({1e9F, 0});
    EXPECT_EQ(view.to_screen({39, 20}).x, middle.x - 16);
    view.follow();
    pass(1s);
    EXPECT_EQ(view.screen_of(id), middle);
    // Near the map's edge the view stops there.
    move_to(map, Cell{6, 20});
    EXPECT_EQ(view.to_screen({0, 20}).x, 16);
}

TEST_F(Tiles, StagesComeInOrderAndTheDebugOverlayShowsWallsAndWalks) {
    enter(map_with(layer("name='Collision'", {{{22, 22}}})));
    std::vector<DrawStage> stages;
    view.on_stage([&](DrawStage stage) {
        stages.push_back(stage);
        EXPECT_EQ(art.canvas().transform().offset, Vec{});
    });
    frame();
    EXPECT_THAT(stages, ElementsAre(DrawStage::ground, DrawStage::light, DrawStage::sprites,
                                    DrawStage::labels));
    view.on_stage({});

    movement.walk({26, 20}, now);
    exchange();
    EXPECT_EQ(color_at({24, 20}, {5, 0}), white);
    view.set_debug(true);
    frame();
    EXPECT_LT(color_at({22, 22}).g, 200);
    EXPECT_EQ(color_at({22, 22}).r, 255);
    EXPECT_EQ(color_at({23, 22}), white);
    EXPECT_LT(color_at({24, 20}, {5, 0}).r, 128);
}

class LocalTiles : public Viewing {
public:
    LocalTiles() : Viewing({.is_local = true}) {}
};

TEST_F(LocalTiles, AMapLoadedByPathIsDrawnWithItsOwnTiles) {
    const auto paint = [&](Color color) {
        game.folder().write("team/art/ground.png",
                            NullFrontend::encode(Image::filled(16, 16, color)));
    };
    const std::string path = game.folder().write("team/maps/yard.tmj", R"({
        "width": 2, "height": 2, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "../art/ground.png"}],
        "layers": [{"type": "tilelayer", "name": "Ground", "data": [1, 1, 1, 1]}]})");
    for (const Color color : {green, cyan}) {
        paint(color);
        enter_file(path, Cell{0, 0});
        EXPECT_EQ(color_at({1, 1}), color);
    }
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(LocalTiles, TheDemosMapsHaveAllTheirTiles) {
    for (const char* name : {"village", "wilds", "cave"}) {
        // With no prototypes of the demo, nothing spawns there.
        enter_file(support::source_path(cat("config/demo/maps/", name, ".tmx")), {});
        EXPECT_GT(art.canvas().counts().triangles, 200) << name;
    }
    EXPECT_THAT(warnings, IsEmpty());
}

}  // namespace
}  // namespace viewer
