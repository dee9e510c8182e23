#include "glade.hpp"

namespace glade {
namespace {

constexpr const char* shrine_content = R"(
shrine: {type: item}
bell: {type: item, actions.reach: 3}
candle: {type: item}
coin: {type: item, items.stackable: true}
)";

constexpr const char* shrine_script = R"(
strake.property("game.cursed", {of: "critter", type: "bool"});
strake.property("game.hasty", {of: "critter", type: "bool"});
strake.operation("game.pray", {params: {actor: "actor", at: "entity?", wish: "text?"},
                               callers: "players"}, function (actor, at, wish) {
    return actions.start(actor, "pray", 2000,
                         {target: at, reserve: !!at, handler: "game.prayed", context: wish});
});
strake.operation("game.prayed", {params: {actor: "entity", at: "entity?", wish: "text?"},
                                 callers: "modules"}, function (actor, at, wish) {
    items.add(actor, "coin", 1);
    if (wish === "greed") refuse("unheard", "nobody listens");
    if (wish === "bug") throw new Error("a secret");
    if (wish === "more") game.pray(actor, at);
});
strake.on("actions.may_act", function (actor) { if (actor.cursed) refuse("cursed", "no"); });
strake.on("actions.timing", function (actor, name, target, time) {
    return actor.hasty ? time / 4 : time;
});
strake.on("actions.finishing", function (actor, name, target, context) {
    if (name === "hum") note("hummed", context.tune);
});
strake.on("actions.started", function (actor, name) { note(name, "started"); });
strake.on("actions.ended", function (actor, name, target, why) { note(name, why); });
)";

class TimedActions : public ::testing::Test, public Glade {
protected:
    TimedActions() : Glade({.content = shrine_content, .script = shrine_script}) {
        put(self, {2, 2});
    }

    void pray(View wish = {}) {
        ada.call("game.pray", {shrine, wish});
        wait(500);
        notes();
    }
    /// It has ended at once, for that reason, and gives nothing later.
    void expect_ended(std::string_view why) {
        EXPECT_THAT(notes(), ElementsAre(cat("pray ", why)));
        EXPECT_EQ(ada.self().get("actions.outcome")["why"], why);
        EXPECT_TRUE(ada.self().get("actions.progress").is_nil());
        if (exists(shrine)) {
            EXPECT_TRUE(reserver().is_nil());
        }
        wait(5000);
        EXPECT_EQ(count(self, "coin"), 0);
    }
    Value reserver() { return call("actions.reserved_by", {shrine}); }

    Player ada{game};
    Id self = ada.id();
    Id shrine = item("shrine", {3, 2});
};

TEST_F(TimedActions, ShowProgressToOnlookersAndRunTheirHandlerAtTheEnd) {
    Player bob{game};
    put(bob.id(), {4, 4});
    const std::int64_t end = ada.call("game.pray", {shrine, "private"}).as_int();
    EXPECT_EQ(
        Value{bob.view_of(self).get("actions.progress")},
        Value::map({{"name", "pray"}, {"start", end - 2000}, {"end", end}, {"target", shrine}}));
    EXPECT_REFUSED(ada.call("game.pray"), "busy");
    wait(1999);
    EXPECT_EQ(count(self, "coin"), 0);
    wait(1);
    EXPECT_EQ(count(self, "coin"), 1);
    EXPECT_THAT(notes(), ElementsAre("pray started", "pray done"));
    EXPECT_TRUE(bob.view_of(self).get("actions.progress").is_nil());
    EXPECT_TRUE(bob.view_of(self).get("actions.outcome").is_nil());
    EXPECT_EQ(ada.self().get("actions.outcome")["why"], "done");
}

TEST_F(TimedActions, NeedNoHandlerAndNoTarget) {
    eval(cat("actions.start(", self, ", 'hum', 100, {context: {tune: 'jig'}})"));
    wait(100);
    EXPECT_THAT(notes(), ElementsAre("hum started", "hummed jig", "hum done"));
}

TEST_F(TimedActions, EndWhenTheActorCancelsWalksOrIsTeleported) {
    pray();
    EXPECT_EQ(ada.call("actions.cancel"), true);
    expect_ended("cancelled");
    EXPECT_EQ(ada.call("actions.cancel"), false);
    pray();
    ada.call("critters.walk", {xy(2, 3)});
    expect_ended("moved");
    pray();
    put(self, {2, 2});
    expect_ended("moved");
    pray();
    put(self, {2, 2}, "hollow");
    expect_ended("moved");
}

TEST_F(TimedActions, EndWhenTheHandChangesButNotForOtherItemsOrATurn) {
    const Id candle = give(self, "candle");
    pray();
    give(self, "candle");
    ada.call("critters.face", {90});
    EXPECT_THAT(notes(), IsEmpty());
    ada.call("items.equip", {candle, "hand"});
    expect_ended("hand_changed");
    pray();
    ada.call("items.drop", {candle});
    expect_ended("hand_changed");
}

TEST_F(TimedActions, EndAtAKnockOut) {
    pray();
    set_condition(self, "knocked_out");
    expect_ended("unable");
    EXPECT_REFUSED(ada.call("game.pray"), "unable");
}

TEST_F(TimedActions, EndWhenTheTargetGoesOutOfReachOrIsDestroyed) {
    pray();
    put(shrine, {3, 3});
    EXPECT_THAT(notes(), IsEmpty());
    put(shrine, {5, 3});
    expect_ended("target_lost");

    shrine = critter("person", {3, 2});
    pray();
    call("critters.walk", {shrine, xy(5, 2)});
    wait(400);
    expect_ended("target_lost");

    shrine = item("shrine", {3, 2});
    pray();
    call("items.destroy", {shrine});
    expect_ended("target_lost");
}

TEST_F(TimedActions, KeepACarriedTargetPrivateAndEndWhenItIsGivenAway) {
    shrine = give(self, "candle");
    pray();
    EXPECT_TRUE(ada.self().get("actions.progress")["target"].is_nil());
    EXPECT_EQ(reserver(), self);
    call("items.move", {shrine, critter("person", {2, 3})});
    expect_ended("target_lost");
}

TEST_F(TimedActions, StopTheWalkThatTheyFindEvenIfItBeganInTheSameJob) {
    eval(cat("critters.walk(", self, ", [9, 2]); game.pray(", self, ")"));
    wait(2000);
    EXPECT_EQ(cell(self), (Cell{2, 2}));
    EXPECT_EQ(count(self, "coin"), 1);
}

TEST_F(TimedActions, AreValidatedAgainAtTheEnd) {
    pray();
    call("content.set", {self, "game.cursed", true});
    wait(1500);
    expect_ended("failed");
    EXPECT_EQ(ada.self().get("actions.outcome")["code"], "cursed");
    EXPECT_REFUSED(ada.call("game.pray"), "cursed");

    call("content.set", {self, "game.cursed", false});
    pray();
    // This raises no notice.
    call("content.set", {self, "critters.condition", "dead"});
    wait(1500);
    expect_ended("unable");
}

TEST_F(TimedActions, UndoAHandlerThatFailsAndTellThePlayerNoMoreThanARefusal) {
    pray("greed");
    wait(1500);
    expect_ended("failed");
    EXPECT_EQ(ada.self().get("actions.outcome")["message"], "nobody listens");
    pray("bug");
    wait(1500);
    expect_ended("failed");
    EXPECT_EQ(ada.self().get("actions.outcome")["message"], "something went wrong");
    EXPECT_THAT(game.faults(), ::testing::Contains(HasSubstr("a secret")));
}

TEST_F(TimedActions, CanBeChainedAndHastenedByAScript) {
    pray("more");
    call("content.set", {self, "game.hasty", true});
    wait(2000);
    EXPECT_THAT(notes(), ElementsAre("pray done", "pray started", "pray done"));
    EXPECT_EQ(count(self, "coin"), 2);
}

TEST_F(TimedActions, RefuseBadRequests) {
    const auto start = [&](View name, View time, View options) {
        call("actions.start", {self, name, time, options});
    };
    EXPECT_REFUSED(start("", 1, {}), "bad_action");
    EXPECT_REFUSED(start("a", -1, {}), "bad_action");
    EXPECT_REFUSED(start("a", 86'400'001, {}), "bad_action");
    EXPECT_REFUSED(start("a", 1, Value::map({{"handler", "game.absent"}})), "bad_action");
    EXPECT_REFUSED(start("a", 1, Value::map({{"reserve", true}})), "bad_action");
    EXPECT_REFUSED(start("a", 1, Value::map({{"reach", 33}})), "bad_action");
    EXPECT_REFUSED(start("a", 1, Value::map({{"context", std::string(20'000, 'x')}})),
                   "bad_action");
    EXPECT_REFUSED(start("a", 1, Value::map({{"target", 999'999}})), "unseen");
    EXPECT_REFUSED(call("actions.start", {shrine, "a", 1}), "wrong_type");
    EXPECT_REFUSED(ada.call("game.pray", {item("shrine", {5, 2})}), "too_far");
    EXPECT_REFUSED(ada.call("game.pray", {item("bell", {5, 2})}), "");
    for (const char* inner : {"actions.start", "actions.time_up", "actions.complete",
                              "actions.harvest", "actions.shove", "actions.replenish"}) {
        EXPECT_REFUSED(ada.call(inner), "unknown_operation") << inner;
    }
}

TEST_F(TimedActions, GoOnThroughSwapsWithTheirReservation) {
    const Id monk = critter("person", {4, 2});
    pray();
    for (const char* module : {"actions", "scripting", "content", "maps", "critters"}) {
        game.reload(module);
    }
    EXPECT_REFUSED(call("game.pray", {monk, shrine}), "reserved");
    wait(1500);
    EXPECT_EQ(count(self, "coin"), 1);
    EXPECT_REFUSED(call("game.pray", {monk, shrine}), "");
}

TEST_F(TimedActions, FreeTheirTargetWhenTheActorIsDestroyedUnloadedOrLogsOut) {
    Id monk = critter("person", {4, 2});
    call("game.pray", {monk, shrine});
    EXPECT_EQ(reserver(), monk);
    eval(cat("strake.entity(", monk, ").destroy()"));
    EXPECT_TRUE(reserver().is_nil());

    monk = critter("person", {4, 2});
    call("game.pray", {monk, shrine});
    call("storage.unload", {monk});
    EXPECT_TRUE(reserver().is_nil());

    pray();
    ada.call("players.logout");
    EXPECT_THAT(notes(), ElementsAre("pray left"));
    EXPECT_TRUE(reserver().is_nil());
}

TEST_F(TimedActions, AreForgottenByARestartAndNeverReachTheDisk) {
    const Id monk = critter("person", {4, 2});
    call("game.pray", {monk, shrine});
    {
        strake::testing::Game crashed{{.config = folder / "server.yaml", .data = copy_of_disk()}};
        EXPECT_TRUE(crashed.admin("actions.reserved_by", {{"target", shrine}}).is_nil());
        EXPECT_REFUSED(crashed.admin("game.pray", {{"actor", monk}, {"at", shrine}}), "");
    }
    game.restart();
    EXPECT_TRUE(reserver().is_nil());
    EXPECT_TRUE(get(monk, "actions.progress").is_nil());
    wait(5000);
    EXPECT_EQ(count(monk, "coin"), 0);
}

TEST_F(TimedActions, WaitWhileTheModuleIsUnloadedAndAreThenJudgedAfresh) {
    const Id monk = critter("person", {4, 4});
    call("game.pray", {monk});
    pray();
    call("modules.unload", {"actions"});
    put(self, {2, 3});
    wait(5000);
    call("modules.load", {"actions"});
    wait(1);
    EXPECT_EQ(count(monk, "coin"), 1);
    EXPECT_EQ(get(self, "actions.outcome")["why"], "moved");
    EXPECT_TRUE(reserver().is_nil());
}

TEST_F(TimedActions, WorkInAGroupOnTheGlobalMapUntilTheActorLeavesIt) {
    pray();
    call("critters.travel", {self});
    expect_ended("moved");
    ada.call("game.pray");
    notes();
    call("critters.travel", {self});
    expect_ended("moved");
    ada.call("game.pray");
    wait(2000);
    EXPECT_EQ(count(self, "coin"), 1);
}

TEST_F(TimedActions, GoOnThroughADroppedConnection) {
    pray();
    ada.drop();
    wait(1500);
    EXPECT_EQ(count(self, "coin"), 1);
}

TEST_F(TimedActions, EndWithTheirMap) {
    put(self, {2, 2}, "hollow");
    put(shrine, {3, 2}, "hollow");
    pray();
    call("maps.destroy", {map("hollow")});
    EXPECT_EQ(holder(self), map());
    expect_ended("moved");
}

}  // namespace
}  // namespace glade
