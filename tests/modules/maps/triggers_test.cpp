#include "pitch.hpp"

namespace strake::testing {
namespace {

using referee::Reaction;

/// At [3, 0]: two static triggers, a plate and a warp to the yard.
class Triggers : public Pitch {
public:
    Triggers() {
        play_on(sketch(Lines(2, "......"),
                       drawn(1, "trigger", "2,0 3,0") + drawn(2, "trigger", "3,0") +
                           drawn(3, "trigger", "3,0") +
                           drawn(4, "warp", "3,0",
                                 {{"dest_map", "yard"}, {"dest_x", "20"}, {"dest_y", "20"}})));
        plate = put("plate", {3, 0});
        hero = put("hero", {2, 0});
    }

    Lines fired() { return events({"onto", "off"}); }

    Entity plate;
    Entity hero;
};

TEST_F(Triggers, FireOnceOnTheWayInAndOutStaticOnesFirst) {
    EXPECT_EQ(fired(), Lines{}) << "placing fires none";
    set(hero, maps::ignores_warps, true);
    steps(hero, {{1, 0}, {2, 0}, {3, 0}, {4, 0}});
    EXPECT_EQ(fired(), (Lines{"off -1", "onto -1", "onto -2", "onto -3", "onto plate", "off -1",
                              "off -2", "off -3", "off plate"}));
}

TEST_F(Triggers, AWideOneFiresOnlyAtItsEdge) {
    map = call(maps::find, "yard");
    put("mat", {20, 20});
    steps(put("hero", {18, 20}), {{19, 20}, {20, 20}, {21, 20}, {22, 20}});
    EXPECT_EQ(fired(), (Lines{"onto mat", "off mat"}));
}

TEST_F(Triggers, TheWarpComesLast) {
    steps(hero, {{3, 0}});
    EXPECT_EQ(events({"onto", "off", "teleported"}),
              (Lines{"onto -2", "onto -3", "onto plate", "teleported hero field 3,0"}));
    EXPECT_EQ(holder_of(hero), call(maps::find, "yard"));
    EXPECT_EQ(cell_of(hero), (Cell{20, 20}));
}

TEST_F(Triggers, OneThatMovesTheWalkerStopsTheRest) {
    react("onto -2", Reaction::teleport);
    steps(hero, {{3, 0}});
    EXPECT_EQ(fired(), Lines{"onto -2"});
    EXPECT_EQ(cell_of(hero), (Cell{1, 1}));
}

TEST_F(Triggers, OneThatDestroysTheWalkerStopsTheRest) {
    put("plate", {3, 0});
    react("onto plate", Reaction::destroy);
    steps(hero, {{3, 0}});
    EXPECT_EQ(fired(), (Lines{"onto -2", "onto -3", "onto plate"}));
    EXPECT_FALSE(exists(hero));
}

TEST_F(Triggers, OneThatMovesTheWalkerOnItsWayOutStopsThoseAhead) {
    put("plate", {2, 0});
    react("off plate", Reaction::teleport);
    steps(hero, {{3, 0}});
    EXPECT_EQ(fired(), Lines{"off plate"});
    EXPECT_EQ(holder_of(hero), map);
}

TEST_F(Triggers, ARemovedOneDoesNotFireEvenWithinTheSameStep) {
    set(hero, maps::ignores_warps, true);
    react("onto -2", Reaction::remove_statics);
    react("onto plate", Reaction::destroy_second);
    steps(hero, {{3, 0}, {2, 0}, {3, 0}});
    EXPECT_EQ(fired(), (Lines{"onto -2", "onto plate"}));
}

TEST_F(Triggers, ARefusalUndoesTheStep) {
    react("onto plate", Reaction::refuse);
    EXPECT_REFUSED(call(maps::step, hero, Cell{3, 0}), "vetoed");
    EXPECT_EQ(cell_of(hero), (Cell{2, 0}));
}

TEST_F(Triggers, SpectatorsAndTheCarriedFireNone) {
    set(hero, maps::carried, true);
    steps(hero, {{3, 0}});
    steps(call(maps::spectate, map, Cell{2, 0}), {{3, 0}});
    EXPECT_EQ(events({"onto", "teleported"}), Lines{});
}

TEST_F(Triggers, ACheckVetoesOrRedirectsAWarp) {
    set(hero, referee::home, maps::Place{map, Cell{5, 1}});
    steps(hero, {{3, 0}});
    EXPECT_EQ(cell_of(hero), (Cell{5, 1}));
    react("warping", Reaction::refuse);
    steps(hero, {{4, 0}, {3, 0}});
    EXPECT_EQ(cell_of(hero), (Cell{3, 0}));
}

TEST_F(Triggers, AWarpEndsTheWalkThatMeetsIt) {
    call(critters::walk, hero, Cell{5, 0});
    world->advance(5s);
    EXPECT_EQ(cell_of(hero), (Cell{20, 20}));
}

/// From [1, 0] of `porch`, a warp leads to the entrance `mat` of `attic`, named as the test says.
class Warps : public Pitch {
public:
    void build(const std::string& target, const std::string& entrance = "mat") {
        draw("porch", sketch({".."}, drawn(1, "warp", "1,0",
                                           {{"dest_map", target}, {"dest_entrance", entrance}})));
        draw("attic", sketch(Lines(3, "..."),
                             drawn(1, "entrance", "2,2", {{"name", "mat"}, {"facing", "60"}}) +
                                 drawn(2, "warp", "2,2", {{"dest_map", "yard"}}),
                             Geometry::hex_x_odd));
        folder.write("content/house.yaml", "house: {type: location, maps.maps: [porch, attic]}");
        kick_off();
    }

    /// Where a new walker ends up.
    Entity through(Entity porch) {
        traveller = put("guard", {0, 0}, porch);
        steps(traveller, {{1, 0}});
        return holder_of(traveller).value();
    }

    Entity traveller;
};

TEST_F(Warps, PreferTheirOwnLocationToAGeneratedMap) {
    maps_settings = "{generate: [yard, attic]}";
    for (const char* name : {"attic", "attic_file.tmx"}) {
        build(name);
        const Entity house = call(maps::create_location, "house");
        EXPECT_EQ(through(call(maps::find, "porch", house)), call(maps::find, "attic", house));
        EXPECT_EQ(through(call(maps::create, "porch")), call(maps::find, "attic"));
    }
}

TEST_F(Warps, ArriveAtAnEntranceOrBesideItAndTakeNoSecondWarp) {
    maps_settings = "{generate: [yard, house]}";
    build("attic");
    const Entity attic = through(call(maps::find, "porch"));
    EXPECT_EQ(cell_of(traveller), call(maps::entrance, attic, "mat"));
    EXPECT_EQ(events({"turning"}), Lines{"turning guard 60"});
    through(call(maps::find, "porch"));
    EXPECT_EQ(distance(Geometry::hex_x_odd, cell_of(traveller), {2, 2}), 1);
    EXPECT_REFUSED(call(maps::entrance, attic, "hatch"), "unknown_entrance");
}

TEST_F(Warps, AreInertWithoutTheirMapOrEntrance) {
    build("attic");
    const Entity house = call(maps::create_location, "house");
    const Entity porch = call(maps::find, "porch", house);
    call(maps::destroy, call(maps::find, "attic", house));
    EXPECT_EQ(through(porch), porch);
    EXPECT_EQ(cell_of(traveller), (Cell{1, 0}));

    build("attic", "hatch");
    const Entity other = call(maps::find, "porch", call(maps::create_location, "house"));
    EXPECT_EQ(through(other), other);
}

TEST_F(Warps, OfAMapLoadedByPathWarnIfTheyDangle) {
    build("attic");
    world->clear_log();
    world->admin("maps.create", {{"source", folder / "porch_file.tmx"}});
    world->settle();
    EXPECT_MENTIONS(world->log(), "the warp to 'attic' is inert");
}

}  // namespace
}  // namespace strake::testing
