#include "lists.hpp"

namespace lists {

TEST(Lobby, CountsDownOnlyWhileEnoughAreReady) {
    Lists game;
    Player ada{game};
    Player bob{game};
    ada.call("rounds.ready");
    EXPECT_FALSE(game.is_ticking());
    bob.call("rounds.ready");
    game.wait(999);
    bob.call("rounds.ready", {false});
    game.wait(60'000);
    EXPECT_EQ(game.phase(), "lobby");
    EXPECT_FALSE(game.is_ticking());

    bob.call("rounds.ready");
    game.wait(999);
    EXPECT_EQ(game.phase(), "lobby");
    game.wait(1);
    EXPECT_EQ(ada.view_of(STRAKE_WORLD_ID).get("rounds.current")["phase"], "play");
    EXPECT_EQ(ada.self().get("critters.faction"), "red");
    EXPECT_EQ(bob.self().get("critters.faction"), "blue");
    EXPECT_EQ(game.console("content.get", {bob.id(), "maps.cell"}), Value::list({7, 3}));
    EXPECT_REFUSED(ada.call("rounds.ready", {false}), "playing");
}

TEST(Vote, GoesToWhatMostOfTheReadyWant) {
    Lists game{{.mode = "rounds.arenas: [pit, marsh]"}};
    Player ada{game};
    Player bob{game};
    Player cyd{game};
    EXPECT_REFUSED(ada.call("rounds.vote", {"hall"}), "unknown_arena");
    cyd.call("rounds.vote", {"pit"});
    ada.call("rounds.vote", {"pit"});
    ada.call("rounds.ready");
    bob.call("rounds.ready");
    game.wait(1000);
    EXPECT_EQ(game.phase(), "vote");
    ada.call("rounds.vote", {"marsh"});
    EXPECT_EQ(to_json(cyd.call("rounds.look")["votes"]), R"({"marsh":1,"pit":0})");
    game.wait(500);
    EXPECT_EQ(game.whereabouts(bob.id()), "marsh");
    EXPECT_EQ(game.whereabouts(cyd.id()), "hall");
    EXPECT_REFUSED(cyd.call("rounds.vote", {"pit"}), "wrong_phase");
}

TEST(Vote, FallsBackToTheLobbyWhenTooFewAreLeft) {
    Lists game{{.mode = "rounds.arenas: [pit, marsh], rounds.asks_ready: false"}};
    Player ada{game};
    Player bob{game};
    game.wait(1000);
    EXPECT_EQ(game.phase(), "vote");
    bob.quit();
    EXPECT_EQ(game.phase(), "lobby");
    EXPECT_FALSE(game.is_ticking());
}

TEST(Round, TakesNothingInAndLetsNothingOut) {
    Lists game{{.mode = "rounds.kit: {arrow: 5, club: 1, coin: 3}"}};
    Player ada{game};
    Player bob{game};
    const Value own = game.console("items.create", {"club", ada.id(), 1, View{}, "hand"});
    game.put(ada, 2, 6);
    game.begin({&ada, &bob});
    EXPECT_EQ(game.count(ada.id(), "coin"), 3);
    EXPECT_EQ(game.count(ada.id(), "club"), 1);
    EXPECT_FALSE(ada.sees(decode<Id>(own)));
    EXPECT_REFUSED(ada.call("items.drop", {own}), "unseen");
    EXPECT_THAT(ada.differences(), ::testing::IsEmpty());
    const Id self = ada.id();
    EXPECT_EQ(game.run([&](Job& job) {
        std::string worn;
        for (const Entity held : job.entity(self).children()) {
            if (held.slot().view() == "hand") worn += held.proto().view();
        }
        return worn;
    }),
              "club");

    game.console("items.add", {ada.id(), "flag", 1});
    game.console("rounds.end", {"blue"});
    EXPECT_EQ(game.verdict(), "blue by ended");
    game.wait(200);
    EXPECT_EQ(game.whereabouts(ada.id()), "hall");
    EXPECT_EQ(game.console("content.get", {ada.id(), "maps.cell"}), Value::list({2, 6}));
    EXPECT_EQ(ada.self().get("critters.faction"), "folk");
    EXPECT_EQ(game.count(ada.id(), "coin"), 20);
    EXPECT_EQ(game.count(ada.id(), "flag") + game.count(ada.id(), "arrow"), 0);
    EXPECT_EQ(game.console("entities.get", {own})["slot"], "hand");
    EXPECT_THAT(ada.differences(), ::testing::IsEmpty());
}

TEST(Rounds, FollowEachOtherAndLeaveNothingBehind) {
    Lists game{{.mode = "rounds.arenas: [keep], rounds.kit: {club: 1}, rounds.last_standing: true",
                .modules = {"combat", "research", "persistence"}}};
    Player ada{game};
    Player bob{game};
    const std::int64_t entities = game.entities();
    const Value timers = game.console("status")["jobs"]["timers"];
    for (int number = 1; number <= 3; ++number) {
        game.begin({&ada, &bob});
        EXPECT_EQ(game.round()["number"], number);
        EXPECT_EQ(game.whereabouts(ada.id()), "pit");
        EXPECT_EQ(game.console("research.knows", {"red", "fire"}), false);
        game.console("research.grant", {"red", "fire"});
        game.kill(bob);
        game.wait(200);
        EXPECT_EQ(game.phase(), "lobby");
        EXPECT_EQ(game.console("content.get", {bob.id(), "critters.condition"}), "alive");
        EXPECT_EQ(game.entities(), entities);
        EXPECT_EQ(game.console("status")["jobs"]["timers"].as_int(), timers.as_int());
        EXPECT_FALSE(game.is_ticking());
    }
}

TEST(Round, LeavesResearchIfTheModeKeepsIt) {
    Lists game{
        {.mode = "rounds.keeps_research: true, rounds.min_players: 1", .modules = {"research"}}};
    Player ada{game};
    game.begin({&ada});
    game.console("research.grant", {"red", "fire"});
    game.console("rounds.end");
    game.console("rounds.skip");
    EXPECT_EQ(game.console("research.knows", {"red", "fire"}), true);
}

TEST(Warp, LeadsOutOfAMapUnlessThatIsTheArena) {
    Lists game{{.mode = "rounds.arenas: [porch], rounds.min_players: 1"}};
    Player ada{game};
    Player bob{game};
    game.begin({&ada});
    game.console("critters.transfer",
                 {bob.id(), game.console("maps.create", {"porch"}), Value::list({0, 0})});
    for (Player* walker : {&ada, &bob}) walker->call("critters.walk", {Value::list({2, 0})});
    game.wait(2000);
    EXPECT_EQ(game.whereabouts(ada.id()), "porch");
    EXPECT_EQ(game.whereabouts(bob.id()), "hall");
}

TEST(Round, TakesLatecomersOnlyIfTheModeDoes) {
    Lists game;
    Player ada{game};
    Player bob{game};
    game.begin({&ada, &bob});
    Player cyd{game};
    cyd.call("rounds.ready");
    EXPECT_EQ(game.whereabouts(cyd.id()), "hall");
    game.rewrite("rounds.late_join: true");
    EXPECT_EQ(game.member(cyd.id())["team"], "red");
    EXPECT_EQ(game.console("content.get", {cyd.id(), "maps.cell"}), Value::list({0, 5}));
}

TEST(Moderator, PausesAndSkips) {
    Lists game{{.mode = "rounds.arenas: [pit, marsh], rounds.time_limit: 2000"}};
    Player ada{game};
    EXPECT_REFUSED(game.console("rounds.skip"), "nobody_ready");
    EXPECT_REFUSED(game.console("rounds.end"), "wrong_phase");
    ada.call("rounds.ready");
    EXPECT_REFUSED(ada.call("rounds.skip"), "unknown_operation");
    game.console("rounds.skip");
    game.wait(500);
    EXPECT_EQ(game.phase(), "play");
    EXPECT_REFUSED(game.console("rounds.end", {"green"}), "unknown_team");

    game.wait(500);
    game.console("rounds.pause");
    game.wait(60'000);
    game.console("rounds.pause", {false});
    game.wait(1499);
    EXPECT_EQ(game.phase(), "play");
    game.wait(1);
    EXPECT_EQ(game.verdict(), "nobody by time");
    game.console("rounds.skip");
    EXPECT_EQ(game.round()["number"], 2);
}

TEST(Script, BendsRounds) {
    Lists game{{.mode = "rounds.score_limit: 1, rounds.asks_ready: false", .script = R"(
        strake.property("game.diary", {of: "world", type: "text"});
        function note(text) { strake.world.diary += text + ";"; }
        strake.on("rounds.choosing_arena", function () { return "marsh"; });
        strake.on("rounds.choosing_team", function (critter) {
            if (items.count(critter, "flag") > 0) refuse("marshal", "marshals only watch");
            return "green";
        });
        strake.on("rounds.setting_up", function (round, arena) { note("set up " + arena.proto); });
        strake.on("rounds.deciding", function (why, winner) {
            if (rounds.status().scores[winner] < 2) refuse("close", "win by two");
            return "red";
        });
        strake.on("rounds.phase_changed", function (phase, round) { note(phase + " " + round); });
        strake.on("rounds.deployed", function (critter, team) { note("in " + team); });
        strake.on("rounds.scored", function (team, score) { note(score); });
        strake.on("rounds.finished", function (round, result) { note(result.winner); });
        strake.on("rounds.returned", function (critter, team) {
            if (team === "green") items.add(critter, "coin", 5);
        });)"}};
    Player ada{game};
    Player bob{game};
    game.console("items.add", {bob.id(), "flag", 1});
    game.wait(1000);
    EXPECT_EQ(game.whereabouts(bob.id()), "hall");
    game.console("rounds.score", {"green", 1});
    EXPECT_EQ(game.phase(), "play");
    game.console("rounds.score", {"green", 1});
    game.wait(200);
    EXPECT_EQ(game.console("scripting.eval", {"strake.world.diary"}),
              "lobby 1;set up marsh;play 1;in green;1;2;finished 1;red;lobby 2;");
    EXPECT_EQ(game.count(ada.id(), "coin"), 25);

    game.console("items.take", {bob.id(), "flag", 1});
    game.wait(1000);
    EXPECT_EQ(game.whereabouts(bob.id()), "marsh");
}

TEST(Script, CannotMakeAWinnerOfWhatIsNoTeam) {
    Lists game{{.mode = "rounds.score_limit: 1",
                .script = R"(strake.on("rounds.deciding", function () { return "rde"; });)"}};
    Player ada{game};
    Player bob{game};
    game.begin({&ada, &bob});
    game.console("rounds.score", {"blue", 1});
    EXPECT_EQ(game.verdict(), "blue by score");
    EXPECT_THAT(game.log(), HasSubstr("gave 'rde', but the teams are blue, red"));
}

TEST(Script, ThatIsBrokenDoesNotStopTheRounds) {
    Lists game{{.mode = "rounds.time_limit: 100", .script = R"(
        ["choosing_arena", "choosing_team", "deciding"].forEach(function (check) {
            strake.on("rounds." + check, function () { throw new Error("broken"); });
        });)"}};
    Player ada{game};
    Player bob{game};
    game.begin({&ada, &bob});
    EXPECT_EQ(game.member(bob.id())["team"], "blue");
    game.wait(100);
    EXPECT_EQ(game.verdict(), "nobody by time");
    EXPECT_THAT(game.faults(), ::testing::Contains(HasSubstr("broken")));
}

TEST(SetUp, ThatFailsLeavesNoTraceAndIsTriedAgain) {
    Lists game{{.mode = "rounds.asks_ready: false", .script = R"(
        strake.on("rounds.setting_up", function () {
            if (strake.now() < 3000) refuse("early", "the gates are shut");
        });)"}};
    Player ada{game};
    Player bob{game};
    const std::int64_t entities = game.entities();
    game.wait(1000);
    EXPECT_EQ(game.phase(), "lobby");
    EXPECT_EQ(game.entities(), entities);
    EXPECT_THAT(game.log(), HasSubstr("the gates are shut"));
    game.wait(5000);
    EXPECT_EQ(game.phase(), "play");
}

}  // namespace lists
