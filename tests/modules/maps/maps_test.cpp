#include <algorithm>
#include <set>

#include "pitch.hpp"
#include "support/paths.hpp"

namespace strake::testing {
namespace {

using Maps = Yard;

Entity create_as_admin(World& world, const std::string& source) {
    return decode<Entity>(world.admin("maps.create", {{"source", source}}));
}

TEST_F(Maps, DescribeTheirTerrainAndFindPaths) {
    start();
    EXPECT_EQ(to_json(world->admin("maps.info", {{"map", map.id()}})),
              to_json(to_value(maps::Info{"square", 60, 40, 7})));
    const maps::Path path = call(maps::find_path, map, Cell{9, 0}, Cell{11, 0});
    EXPECT_DOUBLE_EQ(path.cost, 12);
    EXPECT_EQ(path.cells.size(), 13U);
    for (const Cell goal : {Cell{10, 0}, Cell{59, 39}, Cell{-1, 0}}) {
        EXPECT_REFUSED(call(maps::find_path, map, Cell{0, 0}, goal), "no_path");
    }
    const Entity critter = walker({1, 1});
    EXPECT_REFUSED(call(maps::info, critter), "wrong_type");
    EXPECT_EQ(std::ranges::count(call(maps::terrain, critter).flags.data, closed_to_walking), 7);
}

TEST_F(Maps, AreGeneratedAndPopulatedOnceEver) {
    folder.write("content/base.yaml", R"(
walker: {type: critter}
coin: {type: item, items.stackable: true}
yard:
  type: map
  maps.grid: ../yard.tmx
  maps.spawns:
    - {proto: walker, count: 4, at: [0, 0], to: [1, 1]}
    - {proto: coin, amount: 9, at: [5, 6]}
    - {proto: walker, at: [10, 0]}
)");
    start("  persistence:\n");
    world->settle();
    EXPECT_MENTIONS(world->log(), "the spawn of 'walker' at [10, 0] is inert");
    const Entity first = map;
    start("  persistence:\n");
    EXPECT_EQ(map, first);
    EXPECT_EQ(children(map, critters::type).size(), 4U);
    EXPECT_EQ(call(maps::near, map, Cell{1, 0}, 0).size(), 1U);
    EXPECT_EQ(get(call(maps::near, map, Cell{5, 6}, 0).at(0), items::stack), 9);
    EXPECT_REFUSED(call(maps::find, "coin"), "unknown_map");
}

TEST_F(Maps, SettingsNameTheWallLayerAndBoundTheSearch) {
    world = std::make_unique<World>(folder,
                                    "modules: {maps: {walls: {layer: Walls}, search_limit: 10}}");
    map = create_as_admin(*world, "yard.tmx");
    EXPECT_EQ(call(maps::info, map).blocked, 0);
    EXPECT_MENTIONS(world->log(), "nothing matches the setting maps.walls");
    EXPECT_DOUBLE_EQ(call(maps::find_path, map, Cell{5, 0}, Cell{15, 0}).cost, 10);
    EXPECT_MENTIONS(failure_message([&] { call(maps::find_path, map, Cell{5, 0}, Cell{16, 0}); }),
                    "maps.search_limit");
}

TEST_F(Maps, DestroyingOneTakesItsWalkersAndWatchersAlong) {
    start();
    const Entity watcher = walker({20, 20});
    const Entity coin = call(items::drop, watcher, call(items::create, "coin", watcher));
    call(maps::watch, watcher, true);
    call(critters::walk, watcher, Cell{30, 30});
    world->run([&](Job& job) { job.entity(map.id()).destroy(); });
    world->advance(1s);
    EXPECT_FALSE(exists(watcher));
    EXPECT_FALSE(exists(coin));
    EXPECT_REFUSED(call(maps::find, "yard"), "unknown_map");
}

TEST_F(Maps, AMistypedGeneratedMapStopsTheStart) {
    folder.write("content/base.yaml", "yards: {type: map, maps.grid: ../yard.tmx}");
    EXPECT_MENTIONS(failure_message([&] { start(); }), "did you mean 'yards'?");
}

TEST_F(Maps, OneLoadedByPathOutlivesItsFileAndIgnoresUnknownSpawns) {
    start("  persistence:\n");
    folder.write("cave.tmx", tmx_from({"..#"},
                                      "<object type='spawn' name='walker' x='10'/>"
                                      "<object type='spawn' name='dragon' x='1'/>"));
    const Entity cave = create_as_admin(*world, "cave.tmx");
    world->settle();
    EXPECT_MENTIONS(world->log(), "the spawn of 'dragon' at [0, 0] is inert");
    folder.write("cave.tmx", "");
    start("  persistence:\n");
    EXPECT_EQ(call(maps::info, cave).blocked, 1);
    EXPECT_EQ(cell_of(children(cave, critters::type).at(0)), (Cell{1, 0}));
}

TEST_F(Maps, CreationNamesWhatItCannotUse) {
    start();
    EXPECT_MENTIONS(failure_message([&] { create_as_admin(*world, "yart"); }), "'yard'?");
    EXPECT_REFUSED(create_as_admin(*world, ""), "unknown_prototype");
    EXPECT_REFUSED(create_as_admin(*world, "absent.tmx"), "unreadable");
    EXPECT_REFUSED(create_as_admin(*world, folder / "server.yaml"), "bad_map");
    EXPECT_REFUSED(call(maps::create, folder / "yard.tmx"), "unknown_prototype");
}

TEST_F(Maps, APrototypeWithoutAGridIsAnErrorInContent) {
    folder.write("content/more.yaml", "heir: {inherits: yard}");
    start();
    folder.write("content/more.yaml", "void: {type: map}");
    const char* error = "more.yaml:1:1: the map 'void' needs 'maps.grid'";
    EXPECT_MENTIONS(failure_message([&] { world->reload("content"); }), error);
    EXPECT_MENTIONS(failure_message([&] { start(); }), error);
}

TEST_F(Maps, AWatcherAtRestFollowsItsPrototypesSight) {
    const auto give_sight = [&](int cells) {
        folder.write("content/scout.yaml", cat("scout: {type: critter, maps.sight: ", cells, "}"));
        world->reload("content");
        world->settle();
    };
    start();
    give_sight(2);
    const Entity scout = call(critters::create, "scout", map, Cell{20, 20});
    const Entity other = walker({28, 20});
    call(maps::watch, scout, true);
    give_sight(8);
    EXPECT_EQ(members(scout, maps::sees), Entities{other});
    EXPECT_EQ(call(maps::visible, scout), Entities{other});
    give_sight(7);
    EXPECT_EQ(members(scout, maps::sees), Entities{});
    EXPECT_EQ(call(maps::visible, scout), Entities{});
}

TEST_F(Maps, AThreeLineContentFileBringsInSomeoneElsesMap) {
    const std::string path = support::shared_data("game-tmw/maps/001-1.tmx");
    if (path.empty()) GTEST_SKIP() << "no shared data";
    folder.write("content/port.yaml", cat("port:\n  type: map\n  maps.grid: ", path, "\n"));
    start();
    const Entity port = call(maps::create, "port");
    const Cell a = cell_of(call(critters::create, "walker", port));
    const Cell b = cell_of(call(critters::create, "walker", port));
    EXPECT_EQ(call(maps::info, port).width, 140);
    EXPECT_EQ(call(maps::find_path, create_as_admin(*world, path), a, b).cells.back(), b);
}

TEST_F(Maps, FreeCellsFillTheLargestRegionBeforeAnyIsShared) {
    start();
    const Entity pen = create_as_admin(*world, folder.write("pen.tmx", tmx_from({"..#..."})));
    std::set<Cell> used;
    for (int i = 0; i < 3; ++i) used.insert(cell_of(call(critters::create, "walker", pen)));
    EXPECT_EQ(used, (std::set<Cell>{{3, 0}, {4, 0}, {5, 0}}));
    EXPECT_TRUE(used.contains(cell_of(call(critters::create, "walker", pen))));
    const Entity rock = create_as_admin(*world, folder.write("rock.tmx", tmx_from({"#"})));
    EXPECT_REFUSED(call(critters::create, "walker", rock), "blocked");
}

TEST_F(Maps, PlacingRefusesWallsAndLeavesTheEntityWhereItWas) {
    start();
    const Entity critter = walker({1, 1});
    EXPECT_REFUSED(call(maps::place, critter, map, Cell{10, 0}), "blocked");
    EXPECT_REFUSED(call(maps::place, critter, map, Cell{60, 0}), "blocked");
    EXPECT_REFUSED(call(maps::place, call(maps::create, "yard"), map), "wrong_type");
    EXPECT_REFUSED(call(maps::step, critter, Cell{3, 1}), "too_far");
    EXPECT_FALSE(call(maps::step, walker({9, 0}), Cell{10, 0}));
    EXPECT_EQ(cell_of(critter), (Cell{1, 1}));
}

TEST_F(Maps, NearAndDistanceCountSteps) {
    start();
    const Entity a = walker({15, 15});
    const Entity b = walker({18, 17});
    EXPECT_EQ(call(maps::distance, a, b), 3);
    EXPECT_EQ(call(maps::near, map, Cell{15, 15}, 2), Entities{a});
    EXPECT_EQ(call(maps::near, map, Cell{15, 15}, 3), (Entities{a, b}));
    EXPECT_EQ(call(maps::near, map, Cell{INT32_MAX, 0}, INT32_MAX), (Entities{a, b}));
    call(critters::transfer, b, call(maps::create, "yard"));
    EXPECT_REFUSED(call(maps::distance, a, b), "not_on_map");
}

TEST_F(Maps, OnlyWatchersTrackWhatTheySee) {
    start();
    const Entity watcher = walker({20, 20});
    const Entity other = walker({26, 20});
    call(maps::watch, watcher, true);
    EXPECT_EQ(members(watcher, maps::sees), Entities{});
    call(maps::step, other, Cell{25, 20});
    EXPECT_EQ(members(watcher, maps::sees), Entities{other});
    EXPECT_EQ(members(other, maps::seen_by), Entities{watcher});
    EXPECT_EQ(members(other, maps::sees), Entities{});
    EXPECT_EQ(members(map, maps::watchers), Entities{watcher});
}

TEST_F(Maps, LeavingClearsEveryTraceButNotTheWatching) {
    start();
    const Entity watcher = walker({20, 20});
    const Entity other = walker({21, 20});
    call(maps::watch, watcher, true);
    world->run([&](Job& job) { job.entity(watcher.id()).move_to(std::nullopt); });
    EXPECT_FALSE(get(watcher, maps::cell));
    EXPECT_FALSE(get(watcher, maps::position));
    EXPECT_EQ(members(other, maps::seen_by), Entities{});
    EXPECT_EQ(members(map, maps::watchers), Entities{});
    call(critters::transfer, watcher, map, Cell{22, 22});
    EXPECT_EQ(members(watcher, maps::sees), Entities{other});
}

TEST_F(Maps, AMoveThatIsRefusedAndCaughtChangesNothing) {
    start();
    const Entity critter = walker({20, 20});
    const Entity bag = call(items::create, "bag", critter);
    world->run(
        [&](Job& job) { EXPECT_REFUSED(job.entity(critter.id()).move_to(bag), "holds_itself"); });
    EXPECT_EQ(cell_of(critter), (Cell{20, 20}));
}

}  // namespace
}  // namespace strake::testing
