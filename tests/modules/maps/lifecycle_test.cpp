#include "pitch.hpp"

namespace strake::testing {
namespace {

using referee::Reaction;

class Lifecycle : public Pitch {
public:
    Lifecycle() {
        draw("hall", sketch({"....", "...."}, drawn(1, "static", "3,0", {{"closes", "walking"}})),
             "maps.spawns: [{proto: guard, at: [0, 0]}]");
        draw("cellar", sketch({"..", ".."}));
        folder.write("content/inn.yaml", "inn: {type: location, maps.maps: [hall, cellar]}");
        maps_settings = "{generate: [yard], fallback: yard, fallback_at: [30, 30]}";
    }

    void open_inn(std::string_view more = "") {
        kick_off(more);
        inn = decode<Entity>(world->admin("maps.create_location", {{"proto", "inn"}}));
        hall = call(maps::find, "hall", inn);
        cellar = call(maps::find, "cellar", inn);
    }

    Entity inn;
    Entity hall;
    Entity cellar;
};

TEST_F(Lifecycle, ALocationStartsAfterItsMapsAndEndsBeforeThem) {
    open_inn();
    EXPECT_EQ(events(), (Lines{"entered guard hall", "map_added inn hall", "map_init hall",
                               "map_added inn cellar", "map_init cellar", "location_init inn"}));
    EXPECT_EQ(children(inn, maps::type), (Entities{hall, cellar}));
    call(maps::destroy, inn);
    EXPECT_EQ(events(),
              (Lines{"location_finish inn", "map_finish hall", "map_removed inn hall",
                     "map_finish cellar", "map_removed inn cellar", "leaving guard hall"}));
    EXPECT_FALSE(exists(hall));
}

TEST_F(Lifecycle, MapsJoinAndLeaveALocationOneByOne) {
    kick_off();
    inn = call(maps::create_location);
    events();
    cellar = call(maps::create, "cellar", inn);
    const Value loaded =
        world->admin("maps.create", {{"source", folder / "yard.tmx"}, {"location", inn.id()}});
    EXPECT_EQ(call(maps::find, "yard", inn), decode<Entity>(loaded));
    call(maps::destroy, cellar);
    EXPECT_EQ(events({"map_added", "map_removed"}),
              (Lines{"map_added location cellar", "map_added location map",
                     "map_removed location cellar"}));
    EXPECT_REFUSED(call(maps::find, "cellar", inn), "unknown_map");
    EXPECT_REFUSED(call(maps::create, "cellar", map), "wrong_type");
    EXPECT_REFUSED(call(maps::create_location, "cellar"), "unknown_prototype");
    EXPECT_REFUSED(call(maps::destroy, walker({1, 1})), "wrong_type");
    EXPECT_REFUSED(world->run([&](Job& job) { job.entity(map.id()).move_to(inn); }), "forbidden");
}

TEST_F(Lifecycle, AFailingInitLeavesNoMapBehind) {
    kick_off();
    react("map_init cellar", Reaction::refuse);
    EXPECT_REFUSED(call(maps::create_location, "inn"), "vetoed");
    EXPECT_EQ(world->run([](Job& job) { return job.list(maps::type); }), Entities{map});
}

TEST_F(Lifecycle, DestroyingAgainFromAFinishHookDoesNothing) {
    open_inn();
    react("map_finish hall", Reaction::destroy);
    react("location_finish inn", Reaction::destroy);
    react("map_finish cellar", Reaction::destroy_holder);
    call(maps::destroy, inn);
    EXPECT_EQ(events({"map_finish", "location_finish"}),
              (Lines{"location_finish inn", "map_finish hall", "map_finish cellar"}));
}

TEST_F(Lifecycle, AMapsFinishHookCannotDestroyItsLocation) {
    open_inn();
    const Entity hero = put("hero", {1, 1}, hall);
    react("map_finish hall", Reaction::destroy_holder);
    EXPECT_REFUSED(call(maps::destroy, hall), "destroying");
    EXPECT_EQ(holder_of(hero), hall);
}

TEST_F(Lifecycle, AGeneratedLocationAndTheWorldsHookComeOnceEver) {
    maps_settings = "{generate: [yard, inn]}";
    kick_off("  persistence:\n");
    hall = call(maps::find, "hall");
    EXPECT_EQ(holder_of(hall), call(maps::find, "inn"));
    world->reload("maps");
    kick_off("  persistence:\n");
    EXPECT_EQ(call(maps::find, "hall", call(maps::find, "inn")), hall);
    EXPECT_EQ(get(Entity{STRAKE_WORLD_ID}, referee::generations), std::vector<std::int64_t>{3});
}

TEST_F(Lifecycle, InstancesShareTheirStaticDataButNotTheirChanges) {
    open_inn("  persistence:\n");
    const Entity twin = decode<Entity>(world->admin("maps.create", {{"source", "hall"}}));
    EXPECT_EQ(get(twin, maps::grid), get(hall, maps::grid));
    call(maps::remove_static, hall, -1);
    call(maps::block, twin, Cell{1, 1}, closed_to_shots);
    kick_off("  persistence:\n");
    EXPECT_EQ(call(maps::info, hall).blocked, 0);
    EXPECT_EQ(call(maps::info, twin).blocked, 1);
    EXPECT_EQ(call(maps::flags_at, hall, Cell{1, 1}), 0);
    EXPECT_EQ(call(maps::flags_at, twin, Cell{1, 1}), closed_to_shots);
}

TEST_F(Lifecycle, WhatIsKeptGoesToTheFallbackWithItsBelongingsFromAnyDepth) {
    open_inn();
    const Entity hero = put("hero", {1, 1}, hall);
    const Entity passenger = put("hero", {0, 0}, cellar);
    const Entity cart = put("walker", {1, 1}, cellar);
    world->run([&](Job& job) { job.entity(passenger.id()).move_to(cart); });
    call(items::create, "coin", hero, 7);
    set(hero, maps::blocks_walking, true);
    put("crate", {30, 30});
    call(maps::destroy, inn);
    EXPECT_EQ(holder_of(hero), map);
    EXPECT_EQ(distance(Geometry::square, cell_of(hero), {30, 30}), 1);
    EXPECT_EQ(call(items::count, hero, "coin"), 7);
    EXPECT_EQ(cell_of(passenger), (Cell{30, 30}));
    EXPECT_FALSE(exists(cart));
}

TEST_F(Lifecycle, ACheckChoosesTheRefugeUnlessThatIsEndingToo) {
    open_inn();
    const Entity other = call(maps::create, "cellar");
    const Entity wise = put("hero", {1, 1}, hall);
    const Entity foolish = put("hero", {1, 1}, hall);
    set(wise, referee::home, maps::Place{other, Cell{1, 0}});
    set(foolish, referee::home, maps::Place{cellar});
    call(maps::destroy, inn);
    EXPECT_EQ(holder_of(wise), other);
    EXPECT_EQ(cell_of(wise), (Cell{1, 0}));
    EXPECT_EQ(holder_of(foolish), map);

    react("choosing_refuge", Reaction::fault);
    call(maps::destroy, other);
    EXPECT_EQ(holder_of(wise), map);
}

TEST_F(Lifecycle, WithoutARefugeWhatIsKeptIsStrandedAndStillStored) {
    open_inn("  persistence:\n");
    const Entity barred = put("hero", {1, 1}, hall);
    const Entity homeless = put("hero", {1, 1});
    react("entered hero yard", Reaction::refuse);
    call(maps::destroy, hall);
    call(maps::destroy, map);
    EXPECT_EQ(events({"stranded"}), (Lines{"stranded hero", "stranded hero"}));
    kick_off("  persistence:\n");
    EXPECT_EQ(holder_of(barred), std::nullopt);
    EXPECT_EQ(holder_of(homeless), std::nullopt);
}

TEST_F(Lifecycle, AMapWhoseKeptCannotLeaveIsNotDestroyed) {
    open_inn();
    const Entity hero = put("hero", {1, 1}, hall);
    react("leaving hero hall", Reaction::refuse);
    EXPECT_REFUSED(call(maps::destroy, hall), "vetoed");
    EXPECT_EQ(holder_of(hero), hall);
}

TEST_F(Lifecycle, SpectatorsAreEjectedAlive) {
    open_inn();
    const Entity spectator = call(maps::spectate, hall, Cell{1, 1});
    call(maps::destroy, inn);
    EXPECT_EQ(events({"ejected"}), Lines{"ejected spectator hall"});
    EXPECT_EQ(holder_of(spectator), std::nullopt);
    EXPECT_EQ(members(spectator, maps::sees), Entities{});
    const Entity seen = walker({2, 2});
    call(maps::place, spectator, map, Cell{1, 1});
    EXPECT_EQ(members(spectator, maps::sees), Entities{seen});
}

TEST_F(Lifecycle, RegeneratingRestoresTheMapAndSendsPlayersAway) {
    open_inn();
    const Entity old_guard = children(hall, critters::type).at(0);
    const Entity litter = put("coin", {1, 0}, hall);
    const Entity hero = put("hero", {1, 1}, hall);
    const Entity spectator = call(maps::spectate, hall, Cell{1, 1});
    call(maps::remove_static, hall, -1);
    call(maps::block, hall, Cell{2, 1}, closed_to_all);
    events();
    call(maps::regenerate, hall);
    EXPECT_EQ(events({"map_init", "map_finish", "ejected"}), Lines{"map_init hall"});
    EXPECT_FALSE(exists(old_guard));
    EXPECT_FALSE(exists(litter));
    EXPECT_EQ(holder_of(hero), map);
    EXPECT_EQ(members(spectator, maps::sees).size(), 1U);
    EXPECT_EQ(members(spectator, maps::sees), children(hall, critters::type));
    EXPECT_EQ(call(maps::flags_at, hall, Cell{3, 0}), closed_to_walking);
    EXPECT_EQ(call(maps::flags_at, hall, Cell{2, 1}), 0);
}

TEST_F(Lifecycle, WithoutAnotherRefugePlayersStayAndMakeWayForWhatReturns) {
    maps_settings = "{generate: [yard]}";
    open_inn();
    destroy(children(hall, critters::type).at(0));
    call(maps::remove_static, hall, -1);
    const Entity on_spawn = put("hero", {0, 0}, hall);
    const Entity on_static = put("hero", {3, 0}, hall);
    const Entity aside = put("hero", {2, 1}, hall);
    set(on_spawn, maps::blocks_walking, true);
    call(maps::regenerate, hall);
    EXPECT_EQ(children(hall, critters::type).size(), 4U);
    EXPECT_EQ(distance(Geometry::square, cell_of(on_spawn), {0, 0}), 1);
    EXPECT_EQ(distance(Geometry::square, cell_of(on_static), {3, 0}), 1);
    EXPECT_EQ(cell_of(aside), (Cell{2, 1}));
}

TEST_F(Lifecycle, PresenceFollowsEveryComingAndGoing) {
    open_inn();
    events();
    const Entity hero = put("hero", {2, 2});
    call(maps::place, hero, map, Cell{2, 2});
    call(maps::place, hero, map, Cell{3, 3});
    call(maps::place, hero, cellar, Cell{0, 0});
    destroy(hero);
    EXPECT_EQ(events(),
              (Lines{"entered hero yard", "teleported hero yard 2,2", "leaving hero yard",
                     "entered hero cellar", "teleported hero yard 3,3", "leaving hero cellar"}));
}

TEST_F(Lifecycle, AnArrivalThatAHookDestroysRaisesNothingMore) {
    open_inn();
    const Entity hero = put("hero", {2, 2});
    react("entered hero cellar", Reaction::destroy);
    call(maps::place, hero, cellar);
    EXPECT_EQ(events({"teleported"}), Lines{});
    EXPECT_FALSE(exists(hero));
}

TEST_F(Lifecycle, DrawnSpawnsBringValuesFacingAndBelongings) {
    draw("camp",
         sketch({"...", "..."},
                drawn(1, "spawn", "1,1",
                      {{"proto", "guard"},
                       {"facing", "90"},
                       {"maps.kept", "true"},
                       {"maps.sight", "far"}}) +
                    drawn(2, "spawn", "", {{"proto", "coin"}, {"amount", "5"}, {"holder", "1"}}) +
                    drawn(3, "spawn", "1,1", {{"proto", "crate"}})));
    kick_off();
    const Entity camp = call(maps::create, "camp");
    const Entity guard = children(camp, critters::type).at(0);
    EXPECT_TRUE(get(guard, maps::kept));
    EXPECT_EQ(call(items::count, guard, "coin"), 5);
    EXPECT_EQ(events({"turning"}), Lines{"turning guard 90"});
    EXPECT_EQ(call(maps::near, camp, Cell{1, 1}, 0).size(), 2U);
    world->settle();
    EXPECT_MENTIONS(world->log(), "the value 'maps.sight' of 'guard' is ignored");
}

TEST_F(Lifecycle, ASpawnsValuesReachAllThatItMakesAndNoOtherStack) {
    const std::pair<std::string, std::string> coin{"proto", "coin"};
    const std::pair<std::string, std::string> marked{"maps.on_walls", "true"};
    draw("camp",
         sketch({"...", "..."},
                drawn(1, "spawn", "1,1", {coin, {"amount", "5"}}) +
                    drawn(2, "spawn", "1,1", {coin, {"amount", "2"}, marked}) +
                    drawn(3, "spawn", "0,0", {{"proto", "guard"}}) +
                    drawn(4, "spawn", "", {coin, {"amount", "7"}, {"holder", "3"}}) +
                    drawn(5, "spawn", "", {coin, {"amount", "3"}, {"holder", "3"}, marked}) +
                    drawn(6, "spawn", "",
                          {{"proto", "bag"}, {"amount", "2"}, {"holder", "3"}, marked})));
    kick_off();
    const Entity camp = call(maps::create, "camp");
    const auto stacks_in = [&](Entity holder) {
        Lines found;
        for (const Entity item : children(holder, items::type)) {
            found.push_back(cat(get(item, items::stack), get(item, maps::on_walls) ? "*" : ""));
        }
        return found;
    };
    EXPECT_EQ(stacks_in(camp), (Lines{"2*", "5"}));
    EXPECT_EQ(stacks_in(children(camp, critters::type).at(0)), (Lines{"3*", "1*", "1*", "7"}));
}

TEST_F(Lifecycle, ASpawnInAnAreaLeavesRoomForOneWithACell) {
    draw("camp", sketch({".."}),
         "maps.spawns: [{proto: guard, at: [0, 0], to: [1, 0]}, {proto: crate, at: [0, 0]}]");
    kick_off();
    for (int round = 0; round < 20; ++round) {
        const Entity camp = call(maps::create, "camp");
        EXPECT_EQ(cell_of(children(camp, critters::type).at(0)), (Cell{1, 0}));
    }
}

TEST_F(Lifecycle, ADestroyedMapOfAGeneratedLocationCanBeReplaced) {
    maps_settings = "{generate: [yard, inn]}";
    kick_off();
    call(maps::destroy, call(maps::find, "hall"));
    call(maps::create_location, "inn");
    EXPECT_REFUSED(call(maps::find, "hall"), "unknown_map");
    hall = call(maps::create, "hall", call(maps::find, "inn"));
    EXPECT_EQ(call(maps::find, "hall"), hall);
}

TEST_F(Lifecycle, AMistypedFallbackStopsTheStart) {
    maps_settings = "{generate: [yard], fallback: yart}";
    EXPECT_MENTIONS(failure_message([&] { kick_off(); }), "did you mean 'yard'?");
    maps_settings = "{generate: [yard], fallback: hall}";
    kick_off();
    EXPECT_MENTIONS(world->log(), "names 'hall', which maps.generate has not made");
}

}  // namespace
}  // namespace strake::testing
