// Maps as content: reloading them live, and checking them without a server.
#include "pitch.hpp"
#include "support/paths.hpp"
#include "support/server_process.hpp"

namespace strake::testing {
namespace {

class MapReload : public Pitch {
public:
    void redraw(const Lines& rows) {
        draw("field", sketch(rows));
        world->reload("content");
        world->settle();
    }
};

TEST_F(MapReload, MovesOutWhoeverANewWallOrEdgeEncloses) {
    play_on(sketch(Lines(3, "......")));
    const Entity buried = put("hero", {1, 1});
    const Entity outside = put("walker", {5, 1});
    const Entity coin = put("coin", {1, 0});
    const Entity spared = put("walker", {3, 2});
    const Entity spectator = call(maps::spectate, map, Cell{0, 0});
    call(critters::walk, buried, Cell{4, 1});
    redraw(Lines(3, "##..."));
    world->advance(2s);
    EXPECT_EQ(cell_of(buried), (Cell{2, 1}));
    EXPECT_EQ(cell_of(outside), (Cell{4, 1}));
    EXPECT_EQ(cell_of(coin), (Cell{2, 0}));
    EXPECT_EQ(cell_of(spared), (Cell{3, 2}));
    EXPECT_EQ(cell_of(spectator), (Cell{0, 0}));
}

TEST_F(MapReload, LeavesAloneWhatBelongsOnAWall) {
    folder.write("content/locker.yaml", "locker: {inherits: crate, maps.on_walls: true}");
    play_on(sketch({"#.."}, drawn(1, "spawn", "0,0", {{"proto", "locker"}})));
    const Entity locker = children(map, items::type).at(0);
    EXPECT_REFUSED(put("locker", {0, 0}), "blocked");
    redraw({"##."});
    EXPECT_EQ(cell_of(locker), (Cell{0, 0}));
    EXPECT_EQ(world->log().find("inert"), std::string::npos);
}

TEST_F(MapReload, LeavesAPlayerOnTheSideOfTheWallThatIsNoSealedPocket) {
    play_on(sketch({"........"}));
    const Entity hero = put("hero", {1, 0});
    redraw({".##....."});
    EXPECT_EQ(cell_of(hero), (Cell{3, 0}));
}

TEST_F(MapReload, SendsAPlayerToTheFallbackIfNoCellIsLeft) {
    maps_settings = "{generate: [yard], fallback: yard}";
    play_on(sketch({".."}));
    const Entity hero = put("hero", {1, 0});
    redraw({"##"});
    EXPECT_EQ(holder_of(hero), call(maps::find, "yard"));
}

TEST_F(MapReload, ChangesWhatIsSeen) {
    play_on(sketch({"....."}));
    const Entity hero = watcher("hero", {0, 0});
    const Entity coin = put("coin", {4, 0});
    redraw({"..#.."});
    EXPECT_EQ(members(hero, maps::sees), Entities{});
    redraw({"..~.."});
    EXPECT_EQ(members(hero, maps::sees), Entities{coin});
}

TEST_F(MapReload, AWallBuiltWhileTheServerWasDownMovesPlayersToo) {
    play_on(sketch({"..."}), "  persistence:\n");
    const Entity hero = put("hero", {0, 0});
    draw("field", sketch({"#.."}));
    kick_off("  persistence:\n");
    EXPECT_EQ(cell_of(hero), (Cell{1, 0}));
}

class MapCheck : public Pitch {
public:
    support::Outcome check(const support::Words& flags = {}) {
        folder.write("content/cast.yaml", "");
        support::Words words{"check", folder.write("check.yaml", R"(modules:
  content: {paths: [content]}
  maps: {generate: [yard]}
  critters:
  items:
)")};
        words.insert(words.end(), flags.begin(), flags.end());
        support::Outcome outcome = support::run(support::program("strake", words));
        outcome.output += outcome.errors;
        return outcome;
    }
};

TEST_F(MapCheck, WarnsOfEachDanglingWarpAndInertSpawnWithItsPlace) {
    draw("cellar", sketch({".."}));
    draw("field",
         sketch({"..#"},
                drawn(1, "warp", "0,0", {{"dest_map", "yart"}}) +
                    drawn(2, "warp", "0,0", {{"dest_map", "cellar"}}) +
                    drawn(3, "warp", "0,0", {{"dest_map", "yard"}, {"dest_entrance", "gate"}}) +
                    drawn(4, "warp", "0,0", {{"dest_x", "2"}, {"dest_y", "0"}}) +
                    drawn(5, "spawn", "2,0", {{"proto", "walker"}}) +
                    drawn(6, "spawn", "1,0", {{"proto", "dragon"}})),
         "maps.spawns: [{proto: coin, at: [9, 9]}]");
    const support::Outcome outcome = check();
    EXPECT_EQ(outcome.exit_code, 0);
    for (const char* warning :
         {"field_file.tmx:6:", "'yart' is dangling: there is no such map; did you mean 'yard'?",
          "'cellar' is dangling: that map is neither in maps.generate nor in a location",
          "has no entrance 'gate'", "leads to [2, 0], which is closed",
          "'walker' at [2, 0] is inert: none of its cells is open",
          "'dragon' at [1, 0] is inert: there is no such prototype",
          "field.yaml:1:1: the spawn of 'coin' at [9, 9] is inert"}) {
        EXPECT_MENTIONS(outcome.output, warning);
    }
    EXPECT_EQ(check({"--strict"}).exit_code, 1);
}

TEST_F(MapCheck, PassesWarpsWithinALocationButNotALocationOfOtherThings) {
    draw("cellar", sketch({".."}, drawn(1, "warp", "0,0", {{"dest_map", "field_file.tmx"}})));
    draw("field", sketch({".."}, drawn(1, "warp", "0,0", {{"dest_map", "cellar"}})));
    folder.write("content/farm.yaml", "farm: {type: location, maps.maps: [field, cellar]}");
    const support::Outcome clean = check({"--strict"});
    EXPECT_EQ(clean.exit_code, 0) << clean.output;
    folder.write("content/farm.yaml", "farm: {type: location, maps.maps: [coin]}");
    const support::Outcome broken = check();
    EXPECT_EQ(broken.exit_code, 1);
    EXPECT_MENTIONS(broken.output, "farm.yaml:1:1: the location 'farm' lists 'coin'");
}

class DemoMaps : public Pitch {};

TEST_F(DemoMaps, TheVillageTheWildsAndTheHexCaveLeadToEachOther) {
    world =
        std::make_unique<World>(World::Options{.config = support::source_path("config/demo.yaml")});
    map = call(maps::find, "village");
    const Entity wilds = call(maps::find, "wilds");
    const Entity cave = call(maps::find, "cave");
    const Entity player = put("player", {32, 14});
    const auto map_beyond = [&](Cell exit) {
        call(critters::walk, player, exit);
        world->advance(20s);
        return holder_of(player);
    };
    EXPECT_EQ(map_beyond({32, 0}), wilds);
    EXPECT_EQ(map_beyond({46, 5}), cave);
    EXPECT_EQ(call(maps::info, cave).geometry, "hex_y_odd");
    EXPECT_EQ(map_beyond({15, 31}), wilds);
    EXPECT_EQ(map_beyond({26, 47}), map);
    EXPECT_EQ(world->log().find("warn"), std::string::npos) << world->log();
}

}  // namespace
}  // namespace strake::testing
