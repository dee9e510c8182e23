// What a round outlasts: logouts, swaps, restarts and changes of mode.
#include "lists.hpp"

namespace lists {
namespace {

constexpr std::string_view counting_script = R"(
    strake.property("game.set_ups", {of: "world", type: "int"});
    strake.on("rounds.setting_up", function () { strake.world.set_ups += 1; });)";

Value set_ups(Lists& game) {
    return game.console("scripting.eval", {"strake.world.set_ups"});
}

}  // namespace

TEST(Absence, KeepsAPlaceForAWhileAndBelongingsForEver) {
    Lists game{
        {.mode = "rounds.last_standing: true, rounds.kit: {club: 1}", .modules = {"persistence"}}};
    Player ada{game};
    std::optional<Player> bob{std::in_place, game, "Bob"};
    const Id self = bob->id();
    bob->quit();
    const std::int64_t entities = game.entities();
    bob.emplace(game, "Bob");
    game.begin({&ada, &*bob});
    bob->quit();
    game.wait(4000);
    bob.emplace(game, "Bob");
    game.wait(4000);
    EXPECT_EQ(game.whereabouts(self), "pit");
    EXPECT_EQ(game.count(self, "club"), 1);

    bob->quit();
    game.wait(5000);
    EXPECT_EQ(game.verdict(), "red by last_standing");
    game.wait(200);
    EXPECT_EQ(game.entities(), entities);
    bob.emplace(game, "Bob");
    EXPECT_EQ(game.whereabouts(self), "hall");
    EXPECT_EQ(game.count(self, "club"), 0);
    EXPECT_EQ(game.count(self, "coin"), 20);
    EXPECT_EQ(bob->self().get("critters.faction"), "folk");
}

TEST(Absence, OfAllEndsTheRoundAndItsTimer) {
    Lists game{{.mode = "rounds.min_players: 1"}};
    Player ada{game};
    game.begin({&ada});
    ada.quit();
    game.wait(5000);
    EXPECT_EQ(game.verdict(), "nobody by abandoned");
    game.wait(200);
    EXPECT_FALSE(game.is_ticking());
}

TEST(Round, GoesOnThroughASwapAnUnloadAndARestart) {
    Lists game{{.mode = "rounds.time_limit: 4000, rounds.kit: {club: 1}",
                .script = std::string{counting_script},
                .modules = {"persistence"}}};
    Player ada{game};
    Player bob{game};
    game.begin({&ada, &bob});
    const Value arena = game.round()["arena"];
    game.console("rounds.score", {"blue", 1});
    game.wait(1000);
    game.reload("rounds");
    game.wait(1000);
    game.restart();
    ada.resume();
    bob.resume();
    game.console("modules.unload", {"rounds"});
    game.wait(1000);
    EXPECT_THAT(strake::testing::failure_message([&] {
                    game.console("modules.load",
                                 {"rounds", View{}, Value::map({{"mode", View{}}})});
                }),
                HasSubstr("in round 1, but rounds.mode is not set"));
    // With the mode of the config file.
    game.console("modules.load", {"rounds"});
    game.wait(999);
    EXPECT_EQ(game.phase(), "play");
    EXPECT_EQ(game.console("entities.get", {ada.id()})["holder"], arena);
    EXPECT_EQ(game.count(ada.id(), "club"), 1);
    EXPECT_EQ(set_ups(game), 1);
    game.wait(1);
    EXPECT_EQ(game.verdict(), "blue by time");
    game.wait(200);
    EXPECT_EQ(game.count(ada.id(), "coin"), 20);
}

TEST(Persistent, IsSetUpOnceInAWorldsLife) {
    Lists game{{.mode = "rounds.persistent: true, rounds.time_limit: 1000",
                .script = std::string{counting_script},
                .modules = {"persistence"}}};
    Player ada{game};
    const Value before = game.round();
    EXPECT_EQ(before["phase"], "play");
    EXPECT_EQ(game.whereabouts(ada.id()), "pit");
    EXPECT_REFUSED(ada.call("rounds.ready"), "persistent");
    EXPECT_REFUSED(game.console("rounds.end"), "persistent");
    EXPECT_FALSE(game.is_ticking());

    game.reload("rounds");
    game.reload("content");
    game.restart();
    ada.resume();
    game.wait(60'000);
    EXPECT_EQ(ada.call("rounds.look")["round"], before);
    EXPECT_EQ(set_ups(game), 1);
    EXPECT_EQ(game.count(decode<Id>(before["arena"]), "flag"), 1);
}

TEST(Mode, ChangesBetweenRoundsAndPersistenceWhileTheServerRuns) {
    Lists game{{.script = std::string{counting_script}}};
    Player ada{game};
    Player bob{game};
    game.begin({&ada, &bob});
    game.rewrite("rounds.persistent: true, rounds.arenas: []");
    EXPECT_EQ(game.round()["persistent"], true);
    EXPECT_EQ(game.whereabouts(ada.id()), "hall");
    EXPECT_EQ(game.count(ada.id(), "coin"), 20);

    game.rewrite("");
    game.begin({&ada, &bob});
    game.console("modules.configure", {"rounds", Value::map({{"mode", ""}})});
    EXPECT_EQ(game.whereabouts(ada.id()), "hall");
    EXPECT_EQ(set_ups(game), 3);
}

}  // namespace lists
