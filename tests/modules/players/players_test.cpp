#include <gtest/gtest.h>

#include <strake/api/maps.hpp>
#include <strake/api/players.hpp>

#include "client/online.hpp"
#include "client/probe.hpp"

namespace {
using namespace online;

struct Visit {
    Id critter = 0;
    Value token;
};

/// Logs a guest in, runs `body(critter)` and hangs up.
Visit visit(Game& game, const std::function<void(Id)>& body) {
    Visit result;
    {
        RawPeer peer{game.endpoint()};
        peer.greet().call(1, "players.guest");
        const Value login = peer.next(wire::Tag::reply).at(3);
        result = {decode<Id>(login["critter"]), login["token"]};
        body(result.critter);
    }
    game.until([&] { return game.players() == 0; });
    return result;
}

bool has_holder(Game& game, Id id) {
    return game.world().run([&](Job& job) { return job.entity(id).holder().has_value(); });
}

void expect_at(Game& game, const Client& client, std::string_view map, Cell at) {
    EXPECT_EQ(client.mirror().map()->id, game.map(map));
    EXPECT_EQ(client.mirror().self()->get(maps::position), at);
}

TEST(Login, MakesACharacterWithItsStartItems) {
    Game game{{.players = "start_map: cave, start_items: {coin: 20, bag: 2}"}};
    Client& client = game.connect();
    const Value login = game.call(client, "players.guest");
    EXPECT_EQ(client.mirror().self()->proto, "player");
    EXPECT_EQ(client.mirror().map()->id, game.map("cave"));
    EXPECT_EQ(client.mirror().children(self(client)).size(), 3U);
    EXPECT_EQ(game.coins(self(client)), 20);
    EXPECT_EQ(game.players(), 1);

    const Value listed = game.world().admin("players.list");
    ASSERT_EQ(listed.size(), 1U);
    EXPECT_EQ(listed.at(0)["name"], login["name"]);
    EXPECT_EQ(listed.at(0)["critter"], login["critter"]);
}

TEST(Login, TwiceOnOneConnectionIsRefusedAndMakesNothing) {
    Game game;
    Client& client = game.guest();
    const Value before = game.world().admin("status")["entities"];
    EXPECT_EQ(refusal_code([&] { game.call(client, "players.guest"); }), "already_logged_in");
    EXPECT_EQ(refusal_code([&] { game.call(client, "players.register", {"Bob", "12345678"}); }),
              "already_logged_in");
    EXPECT_EQ(game.world().admin("status")["entities"], before);
}

TEST(Login, ElsewhereTakesOverTheLiveCritter) {
    Game game;
    Client& first = game.connect();
    const Value login = game.call(first, "players.guest");
    const Id critter = self(first);
    game.teleport(critter, "field", {1, 1});
    const auto old =
        game.world().run([&](Job& job) { return job.entity(critter).get(players::connection); });
    game.call(first, "critters.walk", {to_value(Cell{9, 1})});

    Client& second = game.connect();
    game.call(second, "players.guest", {login["token"]});
    EXPECT_EQ(game.cause_of_end(first), "taken_over");
    game.world().advance(Millis{5000});
    EXPECT_EQ(game.differences(second), "[]");
    EXPECT_EQ(self(second), critter);
    expect_at(game, second, "field", {9, 1});
    EXPECT_EQ(game.players(), 1);
    EXPECT_EQ(game.coins(critter), 20);

    const auto late_call = [&](Job& job) {
        job.call(players::act, job.entity(critter), *old, "probe.actor", Value::list());
    };
    EXPECT_EQ(refusal_code([&] { game.world().run(late_call); }), "not_logged_in");
}

TEST(Login, OfAConnectionThatHasGoneLeavesNoGhost) {
    Game game;
    const Id critter = game.world().run(
        [](Job& job) { return job.call(players::guest, players::Connection{12345}).critter.id(); });
    game.until([&] { return !has_holder(game, critter); });
    game.until([&] { return game.players() == 0; });
}

TEST(Leaving, TakesTheCharacterOffItsMapAndKeepsPlaceAndItems) {
    Game game;
    const Visit first = visit(game, [&](Id critter) {
        game.teleport(critter, "cave", {3, 3});
        game.world().admin("critters.walk", {{"critter", critter}, {"to", to_value(Cell{30, 3})}});
        game.world().advance(Millis{1000});
    });
    EXPECT_FALSE(has_holder(game, first.critter));
    EXPECT_EQ(game.world().admin("players.list").size(), 0U);
    game.world().advance(Millis{10'000});

    Client& client = game.connect();
    game.call(client, "players.guest", {first.token});
    expect_at(game, client, "cave", {7, 3});
    EXPECT_EQ(game.coins(first.critter), 20);
    EXPECT_EQ(game.differences(client), "[]");
}

TEST(Leaving, EndsTheLoginEvenIfAHookKeepsTheCharacterOnItsMap) {
    Game game;
    const Visit first = visit(game, [&](Id critter) {
        game.world().run([&](Job& job) { job.entity(critter).set(probe::for_server, "rooted"); });
    });
    EXPECT_TRUE(has_holder(game, first.critter));
    EXPECT_TRUE(contains(game.world().log(), "stays where it is: it has taken root"));

    Client& client = game.connect();
    game.call(client, "players.guest", {first.token});
    EXPECT_EQ(game.differences(client), "[]");
    EXPECT_EQ(game.players(), 1);
}

TEST(Leaving, EndsTheLoginEvenIfTheMapIsBroken) {
    Game game;
    const Id field = game.map("field");
    const Visit first = visit(game, [&](Id) {
        game.world().run([&](Job& job) { job.entity(field).set(maps::grid, Resource{}); });
    });
    EXPECT_FALSE(has_holder(game, first.critter));
    EXPECT_EQ(game.world().admin("players.list").size(), 0U);
}

TEST(Unloading, DoesNotClaimThatTheServerIsStopping) {
    Game game;
    Client& client = game.guest();
    for (const char* name : {"replication", "players"}) {
        game.world().admin("modules.unload", {{"name", name}});
    }
    EXPECT_EQ(game.cause_of_end(client), "shutdown");
    EXPECT_EQ(client.failure().value_or(client::Failure{}).message,
              "the server has closed to players");
}

TEST(Shutdown, CapturesEveryone) {
    Game game{{.stored = true}};
    const Value login = game.call(game.connect(), "players.guest");
    game.teleport(decode<Id>(login["critter"]), "cave", {5, 6});
    game.restart();
    EXPECT_FALSE(has_holder(game, decode<Id>(login["critter"])));
    Client& client = game.connect();
    game.call(client, "players.guest", {login["token"]});
    expect_at(game, client, "cave", {5, 6});
    EXPECT_EQ(game.coins(self(client)), 20);
}

TEST(Boot, CapturesCharactersThatWereStoredOnAMap) {
    Game game{{.stored = true}};
    const Visit first = visit(game, [](Id) {});
    // On a map with nobody connected, as a crash leaves it.
    game.teleport(first.critter, "cave", {8, 2});
    const Value npc =
        game.world().admin("critters.create", {{"proto", "villager"}, {"map", game.map("cave")}});
    game.restart();
    EXPECT_FALSE(has_holder(game, first.critter));
    EXPECT_TRUE(has_holder(game, decode<Id>(npc)));
    Client& client = game.connect();
    game.call(client, "players.guest", {first.token});
    expect_at(game, client, "cave", {8, 2});
}

TEST(Characters, SurviveTheEndOfTheirMap) {
    Game game;
    Client& client = game.connect();
    const Value login = game.call(client, "players.guest");
    game.teleport(self(client), "cave", {1, 1});
    const Id cave = game.map("cave");
    game.world().run([&](Job& job) { job.entity(cave).destroy(); });
    EXPECT_EQ(game.cause_of_end(client), "map_gone");

    Client& again = game.connect();
    game.call(again, "players.guest", {login["token"]});
    EXPECT_EQ(again.mirror().map()->id, game.map("field"));
    EXPECT_EQ(self(again), decode<Id>(login["critter"]));
}

TEST(Characters, ThatAreDestroyedEndTheirConnection) {
    Game game;
    Client& client = game.connect();
    const Value login = game.call(client, "players.guest");
    game.world().run([&](Job& job) { job.entity(self(client)).destroy(); });
    EXPECT_EQ(game.cause_of_end(client), "character_gone");
    EXPECT_EQ(game.players(), 0);
    EXPECT_NE(game.call(game.connect(), "players.guest", {login["token"]})["critter"],
              login["critter"]);
}

TEST(Start, CanBeAMapThatAnAdminMadeFromAFile) {
    Game game{{.players = "", .stored = true}};
    EXPECT_EQ(refusal_code([&] { game.call(game.connect(), "players.guest"); }), "no_start_map");
    const Value map = game.world().admin("maps.create", {{"source", game.folder() / "open.tmx"}});
    const auto choose = [&](Cell at) {
        game.world().admin("players.set_start", {{"map", map}, {"at", to_value(at)}});
    };
    EXPECT_NE(refusal_code([&] { choose({40, 4}); }), "");
    choose({4, 4});
    game.restart();
    Client& client = game.connect();
    game.call(client, "players.guest");
    EXPECT_EQ(client.mirror().map()->id, decode<Id>(map));
    EXPECT_EQ(client.mirror().self()->get(maps::position), (Cell{4, 4}));
}

TEST(Start, WithAMisspeltPrototypeFailsTheStart) {
    EXPECT_TRUE(contains(failure_message([] { Game{{.players = "start_items: {con: 1}"}}; }),
                         "players.start_items names no item prototype: 'con'; did you mean"));
}

}  // namespace
