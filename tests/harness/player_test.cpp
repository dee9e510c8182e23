// The demo's modules all run twice here, and a Game fails the test if one of their jobs diverges.
#include <gmock/gmock.h>

#include <strake/api/critters.hpp>
#include <strake/api/maps.hpp>
#include <strake/testing/game.hpp>

#include "support/paths.hpp"

namespace {
using strake::cat;
using strake::Id;
using strake::Millis;
using strake::Value;
using strake::View;
using strake::testing::Game;
using strake::testing::Player;

Game::Options demo_with_leaky() {
    return {.config = support::source_path("config/demo.yaml"),
            .set = {"leaky.file=" + support::build_path("tests/harness/leaky.so")}};
}

Value coins_of(Game& game, Id holder) {
    return game.admin("items.count", {{"holder", holder}, {"proto", "coin"}});
}

TEST(FakePlayer, CallsAsItsCritterAndIsSentWhatAClientWouldBe) {
    Game game{demo_with_leaky()};
    Player ada{game};
    Player bob{game};
    bob.stand_by(ada.id());
    ASSERT_TRUE(bob.sees(ada.id()));
    EXPECT_EQ(game.admin("players.list").at(0)["gate"], View{"ready"});
    EXPECT_EQ(game.admin("players.list").at(1)["address"], View{"10.0.0.2"});

    const Id lantern = strake::decode<Id>(
        game.admin("items.create", {{"proto", "lantern"}, {"holder", ada.id()}}));
    EXPECT_EQ(ada.view_of(lantern).holder, ada.id());
    EXPECT_REFUSED(bob.view_of(lantern), "not_in_view");

    game.admin("replication.show", {{"entity", ada.id()}, {"event", "wave"}, {"data", 3}});
    const auto shown = bob.shown();
    ASSERT_EQ(shown.size(), 1);
    EXPECT_EQ(cat(shown[0].entity, shown[0].event, to_json(shown[0].data)), cat(ada.id(), "wave3"));
    EXPECT_TRUE(bob.shown().empty());

    ada.call("leaky.ask");
    const auto told = ada.told();
    ASSERT_EQ(told.size(), 1);
    EXPECT_EQ(told[0].operation + to_json(told[0].args), "leaky.pick[\"?\"]");
    ada.answer(told[0].question, 7);
    EXPECT_EQ(game.admin("entities.get", {{"id", ada.id()}})["properties"]["leaky.total"], 7);

    EXPECT_REFUSED(ada.call("items.create", {"coin", ada.id()}), "unknown_operation");
    EXPECT_THAT(strake::testing::failure_message([&] { ada.call("leaky.crash_now"); }),
                ::testing::HasSubstr("a bug"));
    EXPECT_EQ(game.faults().size(), 1);

    game.admin("players.kick", {{"player", ada.id()}});
    EXPECT_EQ(ada.closed(), "kicked");
    EXPECT_REFUSED(ada.call("leaky.ask"), "kicked");
    EXPECT_EQ(bob.differences(), std::vector<std::string>{});
}

TEST(FakePlayer, ComesBackAfterADropALogoutAndARestart) {
    Game game{demo_with_leaky()};
    std::optional<Player> ada{std::in_place, game, "Ada"};
    const Id critter = ada->id();
    game.admin("items.create", {{"proto", "coin"}, {"holder", critter}, {"count", 7}});
    const Value coins = coins_of(game, critter);

    ada->drop();
    EXPECT_EQ(game.admin("players.list").at(0)["presence"], View{"lingering"});
    ada->resume();
    EXPECT_EQ(game.admin("players.list").at(0)["presence"], View{"online"});

    ada->quit();
    game.advance(Millis{1000});
    EXPECT_EQ(game.admin("storage.where", {{"id", critter}}), View{"on_disk"});
    ada.emplace(game, "Ada");
    EXPECT_EQ(ada->id(), critter);

    game.restart();
    EXPECT_EQ(ada->closed(), "shutdown");
    ada->resume();
    EXPECT_EQ(ada->id(), critter);
    EXPECT_EQ(coins_of(game, critter), coins);
    EXPECT_EQ(ada->differences(), std::vector<std::string>{});
}

TEST(FakePlayer, PlaysTheDemoThroughASwapOfEachModuleAndNoBundledJobDiverges) {
    Game game{demo_with_leaky()};
    Player ada{game};
    Player bob{game};
    const auto where = [&] {
        const Id critter = ada.id();
        return game.run(
            [&](strake::Job& job) { return job.entity(critter).get(strake::maps::position); });
    };
    const auto start = where();
    ASSERT_TRUE(start);
    ada.call("critters.walk", {strake::to_value(strake::Cell{start->x + 2, start->y})});
    const Value modules = game.admin("modules.list");
    for (const View module : modules.items()) {
        game.reload(module["name"].as_text());
        game.advance(Millis{500});
    }
    EXPECT_NE(where(), start);

    bob.stand_by(ada.id());
    const Value lantern = game.admin("items.create", {{"proto", "lantern"}, {"holder", ada.id()}});
    ada.call("items.drop", {lantern});
    EXPECT_TRUE(bob.sees(strake::decode<Id>(lantern)));
    ada.call("items.pick_up", {lantern});
    EXPECT_FALSE(bob.sees(strake::decode<Id>(lantern)));
    game.admin("items.move", {{"item", lantern}, {"holder", bob.id()}});
    EXPECT_EQ(ada.differences(), std::vector<std::string>{});
    EXPECT_EQ(bob.differences(), std::vector<std::string>{});
}

}  // namespace
