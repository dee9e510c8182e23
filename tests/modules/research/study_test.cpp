#include "academy.hpp"

namespace academy {

TEST(Study, AdvancesOnlyWhileAResearcherIsAtWork) {
    Academy game;
    Player ada{game};
    const Id desk = game.bench_for(ada);
    EXPECT_REFUSED(ada.call("research.study", {desk}), "nothing_to_study");
    ada.call("research.enqueue", {desk, "fire"});
    game.wait(60'000);
    EXPECT_EQ(game.studied("fire"), 0);

    ada.call("research.study", {desk});
    game.wait(2000);
    EXPECT_EQ(ada.self().get("research.work")["studied_time"], 2000);
    game.wait(400);
    ada.call("research.stop");
    game.wait(60'000);
    EXPECT_EQ(game.studied("fire"), 2400);

    ada.call("research.study", {desk});
    game.wait(2599);
    EXPECT_FALSE(game.knows("fire"));
    game.wait(1);
    EXPECT_TRUE(game.knows("fire"));
    EXPECT_FALSE(game.knows("fire", "south"));
    EXPECT_EQ(ada.self().get("research.discovery"), "fire");
    EXPECT_FALSE(is_at_work(ada));
    const Id self = ada.id();
    EXPECT_FALSE(
        game.run([&](Job& job) { return job.due(job.entity(self), "research.period_over"); }));
}

TEST(Study, EndsWhenTheResearcherCouldNotBeginAnew) {
    Academy game;
    Player ada{game};
    const Id desk = game.bench_for(ada);
    const auto expect_ended_by = [&](std::string_view operation, std::initializer_list<View> args) {
        ada.call("research.study", {desk, "fire"});
        game.console(operation, args);
        game.wait(3000);
        EXPECT_FALSE(is_at_work(ada)) << operation;
        EXPECT_EQ(game.studied("fire"), 0) << operation;
    };
    expect_ended_by("critters.transfer",
                    {ada.id(), game.console("maps.find", {"yard"}), Value::list({6, 6})});
    ada.stand_by(desk);
    expect_ended_by("critters.set_condition", {ada.id(), "knocked_out"});
    game.console("critters.set_condition", {ada.id(), "alive"});
    expect_ended_by("research.set_role", {ada.id(), "none"});
    game.console("research.set_role", {ada.id()});
    expect_ended_by("items.destroy", {desk});
}

TEST(Study, AddsUpResearchersAndTheBenchsSpeed) {
    Academy game;
    Player ada{game};
    Player bob{game};
    const Id laboratory = game.bench_for(ada, "laboratory");
    bob.stand_by(laboratory);
    ada.call("research.study", {laboratory, "fire"});
    bob.call("research.study", {laboratory, "fire"});
    game.wait(500);
    bob.call("research.study", {laboratory});
    game.wait(500);
    EXPECT_EQ(game.studied("fire"), 4000);
}

TEST(Study, GoesOnThroughASwapAndARestartButNotWhileOffline) {
    Academy game{{.stored = true}};
    Player ada{game};
    const Id desk = game.bench_for(ada);
    game.console("research.set_role", {ada.id(), "leader"});
    ada.call("research.study", {desk, "fire"});
    game.wait(1500);
    game.reload("research");
    game.wait(500);
    EXPECT_EQ(game.studied("fire"), 2000);

    game.wait(300);
    game.restart();
    game.wait(30'000);
    EXPECT_EQ(game.studied("fire"), 2300);
    ada.resume();
    EXPECT_EQ(ada.call("research.tree")["role"], "leader");
    game.wait(2699);
    EXPECT_FALSE(game.knows("fire"));
    game.wait(1);
    EXPECT_TRUE(game.knows("fire"));
}

TEST(Study, CountsExactlyTheTimeInTheWorldAcrossLogouts) {
    Academy game{{.stored = true}};
    for (int visit = 0; visit < 3; ++visit) {
        Player ada{game, "Ada"};
        if (visit == 0) ada.call("research.study", {game.bench_for(ada), "fire"});
        EXPECT_TRUE(is_at_work(ada));
        game.wait(1300);
        ada.quit();
        game.wait(10'000);
    }
    EXPECT_EQ(game.studied("fire"), 3900);
}

TEST(Study, WaitsWhileTheModuleIsUnloaded) {
    Academy game;
    Player ada{game};
    ada.call("research.study", {game.bench_for(ada), "fire"});
    game.wait(1000);
    game.console("modules.unload", {"research"});
    game.wait(60'000);
    game.console("modules.load", {"research"});
    EXPECT_EQ(game.studied("fire"), 2000);
    game.wait(3000);
    EXPECT_TRUE(game.knows("fire"));
}

TEST(Study, OutlastsItsNode) {
    Academy game{{.content = "magic: {type: research.node}"}};
    Player ada{game};
    const Id desk = game.bench_for(ada);
    ada.call("research.study", {desk, "magic"});
    ada.call("research.enqueue", {desk, "rope"});
    game.wait(1000);
    game.rewrite("");
    game.wait(2500);
    EXPECT_REFUSED(game.knows("magic"), "unknown_node");
    EXPECT_TRUE(game.knows("rope"));
}

TEST(Prototype, IsNeededAfterTheStudyAndTakenOnce) {
    Academy game;
    Player ada{game};
    const Id desk = game.bench_for(ada);
    ada.call("research.study", {desk, "wheel"});
    game.wait(9000);
    EXPECT_EQ(game.entry("wheel")["state"], "studied");
    EXPECT_FALSE(is_at_work(ada));
    EXPECT_REFUSED(ada.call("research.enqueue", {desk, "wheel"}), "studied");
    EXPECT_REFUSED(ada.call("research.submit", {desk, "wheel"}), "not_enough");
    game.give(ada, "axle");
    game.give(ada, "axle");
    EXPECT_REFUSED(ada.call("research.submit", {desk, "rope"}), "no_prototype");
    ada.call("research.submit", {desk, "wheel"});
    EXPECT_TRUE(game.knows("wheel"));
    EXPECT_REFUSED(ada.call("research.submit", {desk, "wheel"}), "known");
    EXPECT_EQ(game.count(ada, "axle"), 1);
}

TEST(Prototype, MayComeFirstAndIsNoShortCut) {
    Academy game{{.stored = true}};
    Player ada{game};
    const Id desk = game.bench_for(ada);
    game.give(ada, "axle");
    game.give(ada, "axle");
    ada.call("research.submit", {desk, "wheel"});
    game.restart();
    ada.resume();
    EXPECT_FALSE(game.knows("wheel"));
    EXPECT_REFUSED(ada.call("research.submit", {desk, "wheel"}), "submitted");
    ada.call("research.study", {desk, "wheel"});
    game.wait(2000);
    EXPECT_TRUE(game.knows("wheel"));
    EXPECT_EQ(game.count(ada, "axle"), 1);
}

TEST(Era, IsTheFactionsOwnAndGrantsWhatIsCommon) {
    Academy game;
    Player ada{game};
    const Id laboratory = game.bench_for(ada, "laboratory");
    EXPECT_REFUSED(ada.call("research.enqueue", {laboratory, "coinage"}), "locked");
    ada.call("research.study", {laboratory, "bronze"});
    game.wait(2000);
    EXPECT_EQ(game.console("research.era", {"north"}), 1);
    EXPECT_EQ(game.console("research.era", {"south"}), 0);
    EXPECT_EQ(game.console("research.era"), 1);
    EXPECT_EQ(game.entry("coinage")["state"], "open");
    EXPECT_TRUE(game.knows("fire"));
    EXPECT_FALSE(game.knows("rope"));
}

TEST(Console, GrantsCreditsAndResets) {
    Academy game;
    game.console("research.grant", {"south", "bronze"});
    game.console("research.grant", {"south", "rope"});
    game.console("research.credit", {"north", "rope", 700});
    EXPECT_EQ(to_json(game.console("research.factions")), R"({"north":0,"south":1})");
    EXPECT_EQ(game.studied("rope"), 700);
    game.console("research.reset", {"south", "rope"});
    EXPECT_FALSE(game.knows("rope", "south"));
    EXPECT_TRUE(game.knows("bronze", "south"));
    game.console("research.reset", {"south"});
    EXPECT_FALSE(game.knows("bronze", "south"));
    EXPECT_EQ(to_json(game.console("research.factions")), R"({"north":0})");

    EXPECT_REFUSED(game.console("research.grant", {"south", "coin"}), "unknown_node");
    EXPECT_REFUSED(game.console("research.grant", {"", "rope"}), "no_faction");
    EXPECT_REFUSED(game.console("research.credit", {"north", "rope", -1}), "out_of_range");
    EXPECT_REFUSED(game.console("research.set_era", {"north", -1}), "out_of_range");
}

TEST(Script, BendsResearch) {
    Academy game{{.script = R"(
        strake.on("research.studying", function (critter, bench, node, time) { return time * 5; });
        strake.on("research.may_enqueue", function (actor, bench, node) {
            if (node === "rope") refuse("taboo", "not here");
        });
        strake.on("research.may_read", function () { refuse("illiterate", "no"); });
        strake.on("research.may_write", function (actor, bench, node, blank) {
            refuse("secret_" + bench.proto + "_" + node + "_" + blank.proto, "no");
        });
        strake.on("research.may_submit", function () { refuse("shoddy", "no"); });
        strake.on("research.may_upgrade", function () { refuse("listed", "no"); });
        strake.on("research.authorising", function () { return "leader"; });
        strake.on("research.completed", function (faction, node, by) {
            if (by) { items.add(by, "coin", 3); research.grant(faction, "wheel"); }
        });)"}};
    Player ada{game};
    const Id desk = game.bench_for(ada);
    EXPECT_EQ(ada.call("research.tree")["role"], "leader");
    EXPECT_REFUSED(ada.call("research.study", {desk, "rope"}), "taboo");
    ada.call("research.study", {desk, "fire"});
    game.wait(1000);
    EXPECT_TRUE(game.knows("wheel"));
    EXPECT_EQ(game.count(ada, "coin"), 3);
    EXPECT_REFUSED(ada.call("research.read", {game.give(ada, "pottery_book")}), "illiterate");
    EXPECT_REFUSED(ada.call("research.write", {desk, "fire", game.give(ada, "vellum")}),
                   "secret_desk_fire_vellum");
    EXPECT_REFUSED(ada.call("research.upgrade", {desk}), "listed");
    game.console("research.reset", {"north", "wheel"});
    EXPECT_REFUSED(ada.call("research.submit", {desk, "wheel"}), "shoddy");
}

}  // namespace academy
