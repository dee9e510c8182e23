#include "lists.hpp"
#include "support/paths.hpp"

namespace lists {

TEST(LastStanding, KeepsTheDeadOutUntilOneTeamIsLeft) {
    Lists game{{.mode = "rounds.last_standing: true", .modules = {"combat"}}};
    Player ada{game};
    Player bob{game};
    Player cyd{game};
    game.begin({&ada, &bob, &cyd});
    game.kill(ada);
    game.wait(20'000);
    EXPECT_EQ(ada.self().get("critters.condition"), "dead");
    EXPECT_EQ(game.phase(), "play");
    game.kill(cyd);
    EXPECT_EQ(game.verdict(), "blue by last_standing");
}

TEST(LastStanding, IsADrawIfTheLastDieTogether) {
    Lists game{{.mode = "rounds.last_standing: true, rounds.teams: []", .script = "// None."}};
    Player ada{game};
    Player bob{game};
    game.begin({&ada, &bob});
    EXPECT_EQ(game.member(ada.id())["team"], cat("#", ada.id()));
    game.console("scripting.eval", {cat("critters.set_condition(", ada.id(), ", 'dead');",
                                        "critters.set_condition(", bob.id(), ", 'dead');")});
    EXPECT_EQ(game.verdict(), "nobody by last_standing");
}

TEST(Score, CountsKillsAndDeathsAndTheDeadReturnWithTheirKit) {
    Lists game{{.mode = "rounds.score_limit: 12, rounds.kill_score: 10, rounds.death_score: 1, "
                        "rounds.kit: {club: 1}, rounds.finish_time: 9000",
                .modules = {"combat"}}};
    Player ada{game};
    Player bob{game};
    const Value rat =
        game.console("critters.create", {"player", game.console("maps.find", {"hall"})});
    game.console("content.set", {rat, "critters.faction", "rats"});
    ada.stand_by(decode<Id>(rat));
    EXPECT_REFUSED(ada.call("combat.attack", {rat}), "not_in_play");

    game.begin({&ada, &bob});
    game.put(bob, 1, 3);
    ada.call("combat.attack", {bob.id()});
    EXPECT_EQ(to_json(ada.call("rounds.look")["scores"]), R"({"blue":0,"red":11})");
    EXPECT_EQ(game.count(bob.id(), "club"), 0);
    game.wait(1000);
    EXPECT_EQ(game.console("content.get", {bob.id(), "maps.cell"}), Value::list({7, 3}));
    EXPECT_EQ(game.count(bob.id(), "club"), 1);

    game.kill(bob);
    EXPECT_EQ(game.verdict(), "red by score");
    game.wait(1000);
    ada.stand_by(bob.id());
    EXPECT_REFUSED(ada.call("combat.attack", {bob.id()}), "not_in_play");
}

TEST(Time, GoesToTheHighestScore) {
    Lists game{{.mode = "rounds.time_limit: 1100"}};
    Player ada{game};
    Player bob{game};
    game.begin({&ada, &bob});
    EXPECT_EQ(game.console("rounds.score", {"red", -2}), -2);
    game.wait(1099);
    EXPECT_EQ(game.verdict(), "");
    game.wait(1);
    EXPECT_EQ(game.verdict(), "blue by time");
}

TEST(Hold, OfAPlaceStartsOverWhenItIsContested) {
    Lists game{{.mode = "rounds.hold_time: 2000"}};
    Player ada{game};
    Player bob{game};
    game.begin({&ada, &bob});
    game.put(ada, 3, 4);
    game.wait(1500);
    game.put(bob, 5, 4);
    game.wait(5000);
    game.put(ada, 2, 4);
    game.wait(2000);
    EXPECT_EQ(game.verdict(), "");
    game.wait(250);
    EXPECT_EQ(game.verdict(), "blue by hold");
}

TEST(Hold, OfAnItemPassesOnWhenItsBearerLeaves) {
    Lists game{{.mode = "rounds.hold_time: 2000, rounds.hold_item: flag", .script = "// None."}};
    Player ada{game};
    Player bob{game};
    game.begin({&ada, &bob});
    const auto take_flag = [&](Player& player) {
        const Value flag =
            game.console("scripting.eval",
                         {"strake.list('item').find(function (i) { return i.proto === 'flag'; })"});
        player.stand_by(decode<Id>(flag));
        player.call("items.pick_up", {flag});
    };
    take_flag(ada);
    game.wait(1500);
    ada.quit();
    take_flag(bob);
    game.wait(2250);
    EXPECT_EQ(game.verdict(), "blue by hold");
}

TEST(Round, IsAbandonedWithoutItsArena) {
    Lists game;
    Player ada{game};
    Player bob{game};
    game.begin({&ada, &bob});
    game.console("maps.destroy", {game.round()["arena"]});
    game.wait(250);
    EXPECT_EQ(game.verdict(), "nobody by abandoned");
    game.wait(200);
    EXPECT_EQ(game.count(ada.id(), "coin"), 20);
}

TEST(ArenaExample, PlaysARoundToFiveKillsAndOneIntoOvertime) {
    strake::testing::Game game{{.config = support::source_path("config/arena.yaml")}};
    Player ada{game};
    Player bob{game};
    const auto round = [&] { return Value{ada.call("rounds.look")["round"]}; };
    ada.call("rounds.vote", {"crossing"});
    game.advance(Millis{15'000});
    for (int kills = 0; kills < 5; ++kills) {
        game.advance(Millis{3000});
        ada.stand_by(bob.id());
        for (int blows = 0; blows < 4; ++blows) {
            game.advance(Millis{800});
            ada.call("combat.attack", {bob.id()});
        }
    }
    const std::vector<Player::Told> told = bob.told();
    ASSERT_EQ(told.size(), 1U);
    EXPECT_THAT(to_json(told[0].args), HasSubstr("Round 1 goes to red."));

    game.advance(Millis{5000 + 15'000 + 149'000});
    EXPECT_EQ(round()["phase"], "play");
    game.advance(Millis{1000});
    EXPECT_EQ(round()["result"]["why"], "time");
    EXPECT_EQ(round()["number"], 2);
    EXPECT_EQ(game.log().find("warn"), std::string::npos);
}

}  // namespace lists
