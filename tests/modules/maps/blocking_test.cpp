#include <algorithm>

#include <strake/client/terrain.hpp>

#include "pitch.hpp"

namespace strake::testing {
namespace {

using Blocking = Pitch;
using Paths = Pitch;
using Traces = Pitch;
using Statics = Pitch;

/// Two rooms, with gaps at [3, 1] and [3, 5].
std::string two_rooms() {
    return sketch({"...#...", ".......", "...#...", "...#...", "...#...", ".......", "...#..."});
}

TEST_F(Blocking, ByDefaultNoEntityBlocks) {
    play_on(two_rooms());
    put("walker", {1, 1});
    put("coin", {1, 1});
    EXPECT_EQ(call(maps::flags_at, map, Cell{1, 1}), 0);
    steps(put("guard", {0, 1}), {{1, 1}});
}

TEST_F(Blocking, AnEntityClosesItsCellUntilItMovesOrGoes) {
    play_on(two_rooms());
    const Entity hero = put("hero", {0, 1});
    const Entity guard = put("guard", {1, 1});
    const Entity crate = put("crate", {0, 0});
    EXPECT_FALSE(call(maps::step, hero, Cell{1, 1}));
    EXPECT_FALSE(call(maps::step, hero, Cell{1, 2})) << "it cuts a corner";
    EXPECT_FALSE(call(maps::can_stand, map, Cell{1, 1}));
    EXPECT_TRUE(call(maps::can_stand, map, Cell{1, 1}, guard));
    EXPECT_REFUSED(put("guard", {0, 0}), "blocked");
    steps(guard, {{2, 1}});
    call(items::move, crate, guard);
    steps(hero, {{1, 1}, {0, 0}});
}

TEST_F(Blocking, ADoorOpensAndDoesNotCloseOnAnyone) {
    play_on(two_rooms());
    const Entity door = put("door", {3, 1});
    const Entity guard = put("guard", {2, 1});
    EXPECT_EQ(call(maps::flags_at, map, Cell{3, 1}), closed_to_all);
    EXPECT_FALSE(call(maps::step, guard, Cell{3, 1}));
    call(maps::set_open, door, true);
    steps(guard, {{3, 1}});
    EXPECT_REFUSED(call(maps::set_open, door, false), "blocked");
    steps(guard, {{4, 1}});
    call(maps::set_open, door, false);
    EXPECT_FALSE(call(maps::step, guard, Cell{3, 1}));
}

TEST_F(Blocking, AManualBlockIsLiftedWithoutOpeningTerrain) {
    play_on(two_rooms());
    const Entity hero = put("hero", {1, 1});
    call(maps::block, map, Cell{1, 1}, closed_to_walking);
    call(maps::block, map, Cell{3, 0}, closed_to_walking);
    steps(hero, {{2, 1}});
    EXPECT_FALSE(call(maps::step, hero, Cell{1, 1}));
    EXPECT_REFUSED(put("coin", {1, 1}), "blocked");
    EXPECT_EQ(call(maps::info, map).blocked, 5);
    call(maps::block, map, Cell{1, 1}, std::uint8_t{0});
    call(maps::block, map, Cell{3, 0}, std::uint8_t{0});
    steps(hero, {{1, 1}});
    EXPECT_EQ(call(maps::flags_at, map, Cell{3, 0}), closed_to_all);
    EXPECT_REFUSED(call(maps::block, map, Cell{7, 0}, closed_to_all), "bad_cell");
    EXPECT_REFUSED(call(maps::block, map, Cell{0, 0}, std::uint8_t{8}), "bad_flags");
}

TEST_F(Blocking, AnUndoneBlockIsForgottenThoughAnotherFollows) {
    play_on(two_rooms());
    EXPECT_REFUSED(world->run([&](Job& job) {
        job.call(maps::block, map, Cell{0, 0}, closed_to_all);
        refuse("undone", "on purpose");
    }),
                   "undone");
    call(maps::block, map, Cell{1, 1}, closed_to_sight);
    EXPECT_EQ(call(maps::flags_at, map, Cell{0, 0}), 0);
    EXPECT_EQ(call(maps::flags_at, map, Cell{1, 1}), closed_to_sight);
}

TEST_F(Blocking, ABodyCoversItsNeighboursAndNeedsRoom) {
    play_on(two_rooms());
    const Entity ogre = put("ogre", {1, 3});
    const Entity hero = put("hero", {0, 6});
    EXPECT_FALSE(call(maps::can_stand, map, Cell{2, 4}));
    EXPECT_EQ(call(maps::near, map, Cell{2, 4}, 0), Entities{ogre});
    EXPECT_EQ(call(maps::distance, ogre, hero), 2);
    EXPECT_FALSE(call(maps::step, ogre, Cell{2, 3}));
    steps(ogre, {{1, 2}});
    EXPECT_TRUE(call(maps::can_stand, map, Cell{2, 4}));
    EXPECT_REFUSED(put("ogre", {4, 3}), "blocked");
    EXPECT_EQ(cell_of(call(critters::create, "ogre", map)).x % 4, 1);
}

TEST_F(Blocking, WhatIsCarriedNeitherBlocksNorIsBlocked) {
    play_on(two_rooms());
    put("guard", {1, 1});
    const Entity rider = put("guard", {0, 1});
    set(rider, maps::carried, true);
    EXPECT_TRUE(call(maps::can_stand, map, Cell{0, 1}));
    steps(rider, {{1, 1}});
}

TEST_F(Blocking, OnHexesSixCellsAreNeighbours) {
    play_on(sketch(Lines(5, "....."), "", Geometry::hex_y_odd));
    EXPECT_EQ(call(maps::info, map).geometry, "hex_y_odd");
    const Entity hero = put("hero", {2, 2});
    const Entity corner = put("coin", {3, 1});
    EXPECT_EQ(call(maps::near, map, Cell{2, 2}, 1), Entities{hero});
    EXPECT_EQ(call(maps::distance, hero, corner), 2);
    EXPECT_REFUSED(call(maps::step, hero, Cell{3, 1}), "too_far");
    steps(hero, {{1, 1}});
    EXPECT_DOUBLE_EQ(call(maps::find_path, map, Cell{0, 0}, Cell{2, 4}).cost, 4);
}

TEST_F(Paths, ACutEndsShortOfAGoalThatIsTaken) {
    play_on(two_rooms());
    put("guard", {6, 1});
    EXPECT_REFUSED(call(maps::find_path, map, Cell{0, 1}, Cell{6, 1}), "no_path");
    const maps::Path path =
        call(maps::find_path, map, Cell{0, 1}, Cell{6, 1}, maps::PathOptions{.cut = 2});
    EXPECT_EQ(path.cells.back(), (Cell{4, 1}));
    EXPECT_DOUBLE_EQ(path.cost, 4);
}

TEST_F(Paths, TheNearestGoalIsTheCheapestToWalkTo) {
    play_on(two_rooms());
    const maps::Path path =
        call(maps::find_nearest, map, Cell{2, 3}, Cells{{4, 3}, {3, 3}, {2, 6}});
    EXPECT_EQ(path.goal, (Cell{2, 6}));
    EXPECT_DOUBLE_EQ(path.cost, 3);
    EXPECT_REFUSED(call(maps::find_nearest, map, Cell{2, 3}, Cells{}), "no_path");
}

TEST_F(Paths, DoorsAndThenCrittersAreLastResorts) {
    play_on(two_rooms());
    const auto crossed = [&](bool doors, bool critters) {
        const maps::PathOptions options{.doors = doors, .critters = critters};
        return call(maps::find_path, map, Cell{2, 5}, Cell{4, 5}, options).obstacles;
    };
    const Entity guard = put("guard", {3, 5});
    EXPECT_EQ(crossed(true, true), Entities{});
    const Entity door = put("door", {3, 1});
    EXPECT_REFUSED(crossed(false, false), "no_path");
    EXPECT_EQ(crossed(true, true), Entities{door});
    EXPECT_EQ(crossed(false, true), Entities{guard});
    EXPECT_EQ(crossed(true, false), Entities{door});
    destroy(guard);
    put("crate", {3, 5});
    EXPECT_REFUSED(crossed(false, true), "no_path");
}

TEST_F(Paths, ABigWalkerIsNotInItsOwnWayButNeedsAWideOne) {
    play_on(two_rooms());
    const Entity ogre = put("ogre", {1, 1});
    const maps::PathOptions own{.walker = ogre};
    EXPECT_DOUBLE_EQ(call(maps::find_path, map, Cell{1, 1}, Cell{1, 5}, own).cost, 4);
    EXPECT_REFUSED(call(maps::find_path, map, Cell{1, 1}, Cell{5, 1}, own), "no_path");
    EXPECT_FALSE(call(maps::can_stand, map, Cell{0, 0}));
    EXPECT_REFUSED(call(maps::find_path, map, Cell{5, 1}, Cell{6, 5}, maps::PathOptions{.body = 1}),
                   "no_path");
}

TEST_F(Paths, OptionsComeFromTheConsoleAndBoundTheWork) {
    play_on(sketch(Lines(40, std::string(40, '.')), "", Geometry::hex_x_even));
    const auto with = [&](std::string_view option, int value) {
        return world->admin("maps.find_path", {{"map", map.id()},
                                               {"from", to_value(Cell{0, 0})},
                                               {"to", to_value(Cell{0, 39})},
                                               {"options", Value::map({{option, value}})}});
    };
    EXPECT_DOUBLE_EQ(with("cut", 9)["cost"].as_real(), 30);
    EXPECT_MENTIONS(failure_message([&] { with("limit", 5); }), "within the 5 cells");
    EXPECT_REFUSED(with("limit", 0), "bad_argument");
    EXPECT_REFUSED(with("body", 9), "bad_radius");
    EXPECT_REFUSED(with("cut", -1), "bad_radius");
}

TEST_F(Traces, EachKindStopsAtWhatIsClosedToIt) {
    play_on(sketch({"..~.o.*.."}));
    const auto stop = [&](std::uint8_t flags) {
        return call(maps::trace, map, Cell{0, 0}, Cell{8, 0}, flags).stopped_at;
    };
    EXPECT_EQ(stop(closed_to_walking), (Cell{2, 0}));
    EXPECT_EQ(stop(closed_to_shots), (Cell{4, 0}));
    EXPECT_EQ(stop(closed_to_sight), (Cell{6, 0}));
    EXPECT_EQ(stop(0), std::nullopt);
    EXPECT_REFUSED(stop(9), "bad_flags");
    EXPECT_REFUSED(call(maps::trace, map, Cell{-1, 0}, Cell{8, 0}), "bad_cell");
}

TEST_F(Traces, AShotLeavesTheShootersBodyAndReportsWhatItPassesAndHits) {
    play_on(sketch(Lines(3, "..........")));
    put("ogre", {1, 1});
    const Entity target = put("ogre", {7, 1});
    const Entity bystander = put("walker", {4, 1});
    put("walker", {4, 0});
    const maps::Line line = call(maps::trace, map, Cell{1, 1}, Cell{9, 1});
    EXPECT_EQ(line.cells, (Cells{{2, 1}, {3, 1}, {4, 1}, {5, 1}}));
    EXPECT_EQ(line.stopped_at, (Cell{6, 1}));
    EXPECT_EQ(line.entities, (Entities{bystander, target}));
    EXPECT_EQ(call(maps::trace, map, Cell{1, 1}, Cell{2, 1}, std::nullopt, 3).cells.back(),
              (Cell{4, 1}));
    EXPECT_FALSE(call(maps::can_stand, map, Cell{2, 1}));
}

/// A fence across the map, a post that shares a cell with it, and a bush on water.
std::string fenced() {
    return sketch({"....~", "....."},
                  drawn(7, "static", "2,0 2,1",
                        {{"proto", "fence"}, {"closes", "walking"}, {"owner", "ann"}}) +
                      drawn(3, "static", "2,0", {{"proto", "post"}, {"closes", "walking shots"}}) +
                      drawn(9, "static", "4,0", {{"closes", "walking sight"}}) +
                      drawn(11, "trigger", "0,0") +
                      drawn(12, "warp", "0,1", {{"dest_map", "yard"}}));
}

std::vector<std::int64_t> ids_of(const std::vector<maps::Static>& items) {
    std::vector<std::int64_t> ids(items.size());
    std::ranges::transform(items, ids.begin(), &maps::Static::id);
    return ids;
}

TEST_F(Statics, HaveIdsThatNoEntityCanAndAreFoundByCellAndPrototype) {
    using Ids = std::vector<std::int64_t>;
    play_on(fenced());
    EXPECT_EQ(ids_of(call(maps::statics, map)), (Ids{-3, -7, -9, -11}));
    EXPECT_EQ(ids_of(call(maps::statics, map, Cell{2, 1})), Ids{-7});
    EXPECT_EQ(ids_of(call(maps::statics, map, Cell{3, 1}, 1)), (Ids{-3, -7, -9}));
    EXPECT_EQ(ids_of(call(maps::statics, map, std::nullopt, std::nullopt, "post")), Ids{-3});
    const maps::Static fence = call(maps::get_static, map, -7);
    EXPECT_EQ(fence.cells, (Cells{{2, 0}, {2, 1}}));
    EXPECT_EQ(fence.values["owner"].as_text(), "ann");
    for (const std::int64_t id : {7, -8, -12}) {
        EXPECT_REFUSED(call(maps::get_static, map, id), "unknown_static");
    }
}

TEST_F(Statics, RemovingOneOpensOnlyWhatItAloneClosed) {
    play_on(fenced());
    EXPECT_EQ(call(maps::info, map).blocked, 3);
    EXPECT_REFUSED(call(maps::find_path, map, Cell{1, 1}, Cell{3, 1}), "no_path");
    EXPECT_TRUE(call(maps::remove_static, map, -7));
    EXPECT_FALSE(call(maps::remove_static, map, -7));
    call(maps::remove_static, map, -9);
    EXPECT_DOUBLE_EQ(call(maps::find_path, map, Cell{1, 1}, Cell{3, 1}).cost, 2);
    EXPECT_EQ(call(maps::flags_at, map, Cell{2, 0}), closed_to_walking | closed_to_shots);
    EXPECT_EQ(call(maps::flags_at, map, Cell{4, 0}), closed_to_walking);
    EXPECT_EQ(call(maps::info, map).blocked, 2);
    EXPECT_EQ(call(maps::statics, map).size(), 2U);
    EXPECT_REFUSED(call(maps::get_static, map, -7), "unknown_static");
}

TEST_F(Statics, AClientRebuildsTheSameGroundAndLearnsOfNoTriggerOrWarp) {
    play_on(fenced());
    const Entity hero = put("hero", {1, 0});
    const Entity door = put("door", {3, 0});
    call(maps::remove_static, map, -7);
    call(maps::remove_static, map, -9);
    call(maps::block, map, Cell{1, 1}, closed_to_sight);
    client::Terrain terrain{get(map, maps::grid)};
    while (terrain.grid() == nullptr) {
        ASSERT_TRUE(terrain.add(call(maps::terrain, hero, terrain.next_offset())));
    }
    EXPECT_EQ(terrain.scenery().size(), 3U);
    Overlay overlay = terrain.overlay(get(map, maps::blocks), get(map, maps::removed));
    const Body body = world->run([&](Job& job) { return maps::body_of(job.entity(door.id())); });
    overlay.add(Geometry::square, cell_of(door), body.radius, body.own);
    for (int at = 0; at < 10; ++at) {
        const Cell cell{at % 5, at / 5};
        EXPECT_EQ((Ground{*terrain.grid(), overlay}.flags(cell)), call(maps::flags_at, map, cell))
            << to_text(cell);
    }
}

TEST_F(Statics, OneThatCoversTooManyCellsIsRefusedWithTheLimit) {
    kick_off();
    const std::string path = folder.write(
        "vast.tmx", tmx_from(Lines(257, std::string(256, '.')),
                             "<object id='5' type='static' width='2560' height='2570'/>"));
    EXPECT_MENTIONS(failure_message([&] { world->admin("maps.create", {{"source", path}}); }),
                    "vast.tmx: static item 5 covers 65792 cells, and the limit is 65536");
}

TEST_F(Statics, ManyComeToAClientInSeveralChunks) {
    std::string objects;
    for (int id = 1; id <= 1100; ++id) objects += drawn(id, "static", cat(id % 40, ",", id / 40));
    play_on(sketch(Lines(30, std::string(40, '.')), objects, Geometry::hex_x_odd));
    const Entity spectator = call(maps::spectate, map);
    client::Terrain terrain{get(map, maps::grid)};
    for (int chunks = 0; chunks < 3; ++chunks) {
        ASSERT_TRUE(terrain.add(call(maps::terrain, spectator, terrain.next_offset())));
    }
    ASSERT_NE(terrain.grid(), nullptr);
    EXPECT_EQ(terrain.grid()->geometry(), Geometry::hex_x_odd);
    EXPECT_EQ(terrain.scenery().size(), 1100U);
}

}  // namespace
}  // namespace strake::testing
