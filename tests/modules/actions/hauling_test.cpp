#include "glade.hpp"

namespace glade {
namespace {

constexpr const char* yard_content = R"(
crate: {type: item, items.fixed: true, maps.blocks_walking: true, actions.pushable: true,
        actions.pullable: true}
boulder: {type: item}
sheep: {type: critter, actions.pushable: true, actions.draggable: true}
mule: {type: critter, critters.speed: 10, actions.seats: 2}
ferry: {type: critter, actions.seats: 1, actions.steerable: false}
)";

constexpr const char* yard_script = R"(
strake.property("game.owned", {type: "bool"});
function guard(actor, thing) { if (thing.owned) refuse("owned", "that is not yours"); }
strake.on("actions.may_pull", guard);
strake.on("actions.may_ride", guard);
strake.on("actions.pushed", function (actor, thing, from) { note(thing.proto, "from", from); });
strake.on("actions.gripped", function (actor, thing, holding) { note("holding", holding); });
)";

/// The parameter is whether the grid is of hexes.
class Hauling : public ::testing::TestWithParam<bool>, public Glade {
protected:
    Hauling() : Glade({.content = yard_content, .script = yard_script, .hexes = GetParam()}) {
        put(self, {2, 2});
    }

    void push(Id thing) {
        ada.call("actions.push", {thing});
        wait(400);
    }
    void walk(Cell to) {
        ada.call("critters.walk", {xy(to.x, to.y)});
        wait(5000);
    }
    Value pulled() { return get(self, "actions.pulling"); }
    std::int64_t gap(Id a, Id b) { return call("maps.distance", {a, b}).as_int(); }

    Player ada{game};
    Id self = ada.id();
};

INSTANTIATE_TEST_SUITE_P(Grids, Hauling, ::testing::Bool(),
                         [](const auto& kind) { return kind.param ? "hexes" : "squares"; });

TEST_P(Hauling, APushMovesAThingStraightAwayInEveryDirection) {
    const Geometry geometry = GetParam() ? Geometry::hex_y_odd : Geometry::square;
    const Id crate = item("crate", {0, 0});
    put(self, {3, 3});
    for (Direction way = 0; way < direction_count(geometry); ++way) {
        const Cell near = neighbour(geometry, {3, 3}, way);
        put(crate, near);
        push(crate);
        EXPECT_EQ(decode<Cell>(ada.view_of(crate).get("maps.position")),
                  neighbour(geometry, near, way));
        EXPECT_THAT(notes(), ElementsAre(cat("crate from ", near.x, ",", near.y)));
    }
}

TEST_P(Hauling, APushStopsAtWallsEdgesAndWhatComesInTheWayButTakesAWarp) {
    put(self, {4, 1});
    const Id crate = item("crate", {5, 1});
    EXPECT_REFUSED(push(crate), "blocked");
    EXPECT_REFUSED(push(item("boulder", {3, 1})), "immovable");
    put(self, {1, 1});
    put(crate, {0, 1});
    EXPECT_REFUSED(push(crate), "blocked");

    put(crate, {2, 1});
    ada.call("actions.push", {crate});
    item("crate", {3, 1});
    wait(400);
    EXPECT_EQ(ada.self().get("actions.outcome")["code"], "blocked");
    EXPECT_EQ(cell(crate), (Cell{2, 1}));

    put(self, {6, 5});
    put(crate, {7, 5});
    push(crate);
    EXPECT_EQ(holder(crate), map("hollow"));
}

TEST_P(Hauling, BeingPushedInterrupts) {
    const Id sheep = critter("sheep", {3, 2});
    call("actions.start", {sheep, "graze", 9000});
    push(sheep);
    EXPECT_EQ(cell(sheep), (Cell{4, 2}));
    EXPECT_EQ(get(sheep, "actions.outcome")["why"], "moved");
}

TEST_P(Hauling, WhatIsPulledFollowsAtHalfPaceThroughASwapUntilItIsLetGo) {
    const Id crate = item("crate", {1, 2});
    ada.call("actions.pull", {crate});
    ada.call("critters.walk", {xy(6, 2)});
    wait(1000);
    EXPECT_EQ(cell(self), (Cell{4, 2}));
    EXPECT_EQ(cell(crate), (Cell{3, 2}));
    game.reload("actions");
    wait(1000);
    EXPECT_EQ(decode<Cell>(ada.view_of(crate).get("maps.position")), (Cell{5, 2}));
    EXPECT_EQ(ada.call("actions.let_go"), true);
    walk({9, 2});
    EXPECT_EQ(cell(crate), (Cell{5, 2}));
    EXPECT_THAT(notes(), ElementsAre("holding true", "holding false"));
}

TEST_P(Hauling, WhatIsPulledGoesRoundAWallAndThroughAWarpButNotThroughATeleport) {
    put(self, {5, 1});
    const Id crate = item("crate", {4, 1});
    ada.call("actions.pull", {crate});
    walk({8, 1});
    EXPECT_EQ(gap(self, crate), 1);
    walk({8, 5});
    EXPECT_EQ(holder(crate), map("hollow"));
    EXPECT_EQ(pulled(), crate);
    walk({6, 4});
    EXPECT_EQ(gap(self, crate), 1);
    put(self, {2, 2});
    EXPECT_TRUE(pulled().is_nil());
    EXPECT_EQ(holder(crate), map("hollow"));
}

TEST_P(Hauling, AGripEndsAtAKnockOutOrWhenTheLoadWakesOrIsDestroyed) {
    const Id sheep = critter("sheep", {3, 2});
    EXPECT_REFUSED(ada.call("actions.pull", {sheep}), "immovable");
    set_condition(sheep, "knocked_out");
    ada.call("actions.pull", {sheep});
    EXPECT_REFUSED(call("actions.pull", {critter("person", {4, 2}), sheep}), "reserved");
    set_condition(sheep, "alive");
    EXPECT_TRUE(pulled().is_nil());

    const Id crate = item("crate", {1, 2});
    ada.call("actions.pull", {crate});
    set_condition(self, "knocked_out");
    EXPECT_TRUE(pulled().is_nil());
    set_condition(self, "alive");
    ada.call("actions.pull", {crate});
    call("items.destroy", {crate});
    EXPECT_TRUE(pulled().is_nil());
}

TEST_P(Hauling, TheFirstRiderSteersAndAllGoThroughAWarp) {
    const Id mule = critter("mule", {3, 2});
    const Id second = critter("person", {4, 2});
    ada.call("actions.ride", {mule});
    call("actions.ride", {second, mule});
    EXPECT_REFUSED(call("actions.ride", {critter("person", {2, 2}), mule}), "no_seat");
    EXPECT_REFUSED(call("actions.steer", {second, xy(0, 0)}), "not_steering");
    EXPECT_EQ(ada.call("actions.steer", {xy(6, 1)}), false);
    EXPECT_EQ(ada.call("actions.steer", {xy(8, 5)}), true);
    EXPECT_REFUSED(call("actions.start", {self, "nap", 10}), "moving");
    game.reload("actions");
    wait(1000);
    EXPECT_EQ(holder(self), map("hollow"));
    EXPECT_EQ(gap(self, mule), 0);

    ada.call("actions.dismount");
    EXPECT_EQ(gap(self, mule), 1);
    EXPECT_REFUSED(ada.call("actions.steer", {xy(0, 0)}), "not_riding");
    game.restart();
    EXPECT_EQ(call("actions.steer", {second, xy(5, 2)}), true);
}

TEST_P(Hauling, AKnockOutOrALogoutUnseatsAndStopsTheMount) {
    const Id mule = critter("mule", {3, 2});
    ada.call("actions.ride", {mule});
    ada.call("actions.steer", {xy(11, 2)});
    wait(200);
    set_condition(self, "knocked_out");
    wait(1000);
    EXPECT_EQ(cell(mule), (Cell{5, 2}));
    EXPECT_EQ(gap(self, mule), 1);

    set_condition(self, "alive");
    ada.call("actions.ride", {mule});
    set_condition(mule, "dead");
    EXPECT_TRUE(get(self, "critters.carrier").is_nil());
    EXPECT_REFUSED(ada.call("actions.ride", {mule}), "unable");

    set_condition(mule, "alive");
    const Id doomed = critter("mule", cell(self));
    ada.call("actions.ride", {doomed});
    eval(cat("strake.entity(", doomed, ").destroy()"));
    EXPECT_REFUSED(ada.call("actions.dismount"), "not_riding");
    ada.call("actions.ride", {mule});
    EXPECT_EQ(get(mule, "actions.seated"), Value::list({self}));
    ada.call("players.logout");
    EXPECT_EQ(get(mule, "actions.seated").size(), 0);
}

TEST_P(Hauling, ContentAndScriptsSayWhatMayBeHauled) {
    const Id crate = item("crate", {1, 2});
    const Id ferry = critter("ferry", {3, 2});
    EXPECT_REFUSED(ada.call("actions.ride", {crate}), "no_seat");
    EXPECT_REFUSED(ada.call("actions.ride", {self}), "no_seat");
    EXPECT_REFUSED(ada.call("actions.pull", {ferry}), "immovable");
    EXPECT_REFUSED(ada.call("actions.pull", {item("crate", {5, 2})}), "too_far");
    EXPECT_REFUSED(ada.call("actions.push", {999'999}), "unseen");
    call("content.set", {crate, "game.owned", true});
    call("content.set", {ferry, "game.owned", true});
    EXPECT_REFUSED(ada.call("actions.pull", {crate}), "owned");
    EXPECT_REFUSED(ada.call("actions.ride", {ferry}), "owned");

    call("content.set", {ferry, "game.owned", false});
    ada.call("actions.ride", {ferry});
    EXPECT_REFUSED(ada.call("actions.steer", {xy(5, 5)}), "not_steering");
    EXPECT_REFUSED(ada.call("actions.push", {item("crate", {4, 2})}), "carried");
    // A prisoner whom the game has tied on cannot get off.
    call("critters.detach", {self});
    call("critters.attach", {self, ferry});
    EXPECT_REFUSED(ada.call("actions.dismount"), "not_riding");
}

}  // namespace
}  // namespace glade
