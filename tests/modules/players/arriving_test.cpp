#include <strake/api/critters.hpp>
#include <strake/api/maps.hpp>

#include "match.hpp"

namespace online {
namespace {

TEST(Login, MakesACharacterWithItsStartItems) {
    Match game{{.players = "start_map: cave, start_items: {coin: 20, bag: 2}"}};
    Client& client = game.sign_up("Alice");
    EXPECT_EQ(client.mirror().self()->proto, "player");
    EXPECT_EQ(client.mirror().map()->id, game.map("cave"));
    EXPECT_EQ(client.mirror().children(self(client)).size(), 3U);
    EXPECT_EQ(game.coins(self(client)), 20);
    EXPECT_EQ(game.players(), 1);
    EXPECT_EQ(game.listed("name"), "Alice");
    EXPECT_EQ(game.world().admin("players.list").at(0)["critter"], View{self(client)});
    EXPECT_THAT(game.heard(), ElementsAre("logging_in login", "entered",
                                          cat("switched none ", self(client)), "ready"));
}

TEST(Login, TwiceOnOneConnectionIsRefusedAndMakesNothing) {
    Match game;
    Client& client = game.join();
    const Value before = game.world().admin("status")["entities"];
    EXPECT_EQ(game.refusal_of(client, "players.guest"), "already_logged_in");
    EXPECT_EQ(game.refusal_of(client, "players.register", {"Bob", any_password}),
              "already_logged_in");
    EXPECT_EQ(game.refusal_of(client, "players.resume", {login_of(client).resume}),
              "already_logged_in");
    EXPECT_EQ(game.world().admin("status")["entities"], before);
}

TEST(Login, ElsewhereTakesOverTheLiveCritter) {
    Match game;
    Client& first = game.join({1, 1}, {});
    const players::Login login = login_of(first);
    const Id critter = self(first);
    const auto old =
        game.world().run([&](Job& job) { return job.entity(critter).get(players::connection); });
    game.call(first, "critters.walk", {to_value(Cell{9, 1})});
    game.heard();

    Client& second = game.connect();
    game.call(second, "players.guest", {to_value(login.token)});
    EXPECT_EQ(game.cause_of_end(first), "taken_over");
    game.world().advance(Millis{5000});
    EXPECT_EQ(self(second), critter);
    game.expect_at(second, "field", {9, 1});
    EXPECT_EQ(game.players(), 1);
    EXPECT_EQ(game.coins(critter), 20);
    EXPECT_THAT(game.heard(), ElementsAre("logging_in takeover", "ready"));
    EXPECT_EQ(game.refusal_of("players.resume", {login.resume}), "cannot_resume");

    const auto late_call = [&](Job& job) {
        job.call(players::act, job.entity(critter), old.value_or(players::Connection{}),
                 "probe.actor", Value::list());
    };
    EXPECT_EQ(refusal_code([&] { game.world().run(late_call); }), "not_logged_in");
}

TEST(Login, FromManyConnectionsAtOnceLeavesOneOwner) {
    Match game;
    const players::Login login = login_of(game.join());
    std::vector<Client*> rivals;
    for (int i = 0; i < 12; ++i) rivals.emplace_back(&game.connect())->guest(login.token);
    game.until([&] {
        return std::ranges::count(rivals, State::ended, &Client::state) == 11 &&
               std::ranges::count(rivals, Gate::ready, &Client::gate) == 1;
    });
    EXPECT_EQ(game.players(), 1);
    EXPECT_EQ(game.listed("gate"), "ready");
    EXPECT_EQ(game.world().run([](Job& job) { return job.list(critters::type).size(); }), 1U);
}

TEST(Login, OfAConnectionThatHasGoneLeavesNoGhost) {
    Match game;
    const Id critter = game.world().run([](Job& job) {
        const players::Peer gone{{12345}, "local"};
        return job.call(players::guest, gone).critter.value_or(Entity{}).id();
    });
    game.until([&] { return game.players() == 0; });
    EXPECT_EQ(game.holder_of(critter), 0U);
}

TEST(LoginHook, ThatFaultsGivesAPlainCodeAndLeavesNothingBehind) {
    Match game;
    const Value before = game.world().admin("status")["entities"];
    game.set_mood("logging_in faults");
    RawPeer peer{game.endpoint()};
    peer.greet().call(1, "players.guest");
    EXPECT_EQ(peer.next(wire::Tag::reply).at(2).as_text(), "login_failed");
    peer.call(2, "players.register", Value::list({"Alice", any_password}));
    EXPECT_EQ(peer.next(wire::Tag::reply).at(2).as_text(), "login_failed");
    EXPECT_FALSE(contains(peer.transcript(), "inner detail"));
    EXPECT_TRUE(contains(game.world().log(), "inner detail"));
    EXPECT_EQ(game.world().admin("status")["entities"], before);
    EXPECT_EQ(game.players(), 0);
    EXPECT_THAT(game.heard(), IsEmpty());

    game.set_mood("");
    peer.call(3, "players.register", Value::list({"Alice", any_password}));
    EXPECT_EQ(peer.next(wire::Tag::reply).at(3)["name"].as_text(), "Alice");
}

TEST(LoginHook, WhoseMistakeTheKernelRefusesGivesAPlainCodeToo) {
    Match game;
    game.set_mood("logging_in slips");
    RawPeer peer{game.endpoint()};
    peer.greet().call(1, "players.guest");
    EXPECT_EQ(peer.next(wire::Tag::reply).at(2).as_text(), "login_failed");

    game.set_mood("holds spawned");
    peer.call(2, "players.guest");
    const Value login = peer.next(wire::Tag::reply).at(3);
    game.set_mood("logging_in slips");
    game.world().admin("players.proceed", {{"player", login["player"]}});
    EXPECT_EQ(peer.next(wire::Tag::closed).at(1).as_text(), "login_failed");
    EXPECT_FALSE(contains(peer.transcript(), "inner_detail"));
    EXPECT_TRUE(contains(game.world().log(), "inner_detail"));
}

TEST(LoginHook, ThatRefusesATakeoverLeavesTheFirstConnectionPlaying) {
    Match game;
    Client& first = game.sign_up("Alice");
    game.set_mood("logging_in refuses");
    EXPECT_EQ(game.refusal_of("players.login", {"Alice", any_password}), "not_today");
    EXPECT_EQ(game.differences(first), "[]");
}

TEST(Gates, ShowWhereEachPlayerIsStuck) {
    Match game;
    game.world().admin("modules.unload", {{"name", "replication"}});
    Client& client = game.connect_with({.says_ready = false});
    const auto expect_stuck = [&](Gate at) {
        game.until([&] { return client.gate() == at; });
        EXPECT_EQ(game.listed("gate"), to_value(at).as_text());
        EXPECT_EQ(game.refusal_of(client, "probe.actor"), "not_ready");
    };
    const auto proceed = [&](const std::string& mood) {
        game.set_mood(mood);
        game.world().admin("players.proceed", {{"player", login_of(client).player.id()}});
    };
    EXPECT_EQ(game.refusal_of(client, "probe.actor"), "not_logged_in");
    EXPECT_EQ(client.gate(), Gate::connected);
    const Value unknown = game.world().admin("players.list");
    ASSERT_EQ(unknown.size(), 1U);
    EXPECT_EQ(unknown.at(0)["gate"].as_text(), "connected");
    EXPECT_EQ(unknown.at(0)["address"].as_text(), "127.0.0.1");

    game.set_mood("holds character_locked");
    game.await([&](Client::OnReply done) { client.guest({}, std::move(done)); });
    expect_stuck(Gate::authenticated);
    proceed("holds spawned");
    expect_stuck(Gate::character_locked);
    proceed("");
    expect_stuck(Gate::spawned);
    EXPECT_EQ(game.refusal_of(client, "players.ready"), "not_ready");
    game.world().admin("modules.load", {{"name", "replication"}});
    expect_stuck(Gate::view_sent);
    client.ready();
    game.until_ready(client);
    EXPECT_EQ(game.listed("gate"), "ready");
    game.world().advance(Millis{600'000});
    EXPECT_EQ(game.players(), 1);
}

TEST(Gates, KeepNobodyWaitingForEver) {
    Match game{{.players = "start_map: field, gate_seconds: 5"}};
    game.set_mood("holds spawned");
    Client& client = game.connect();
    EXPECT_TRUE(game.call(client, "players.guest")["critter"].is_nil());
    game.world().advance(Millis{4999});
    EXPECT_EQ(game.players(), 1);
    game.world().advance(Millis{1});
    EXPECT_EQ(game.cause_of_end(client), "gate_timeout");
    EXPECT_EQ(game.listed("name"), "");
}

TEST(Gates, EndAWaitingLoginWhoseHookFaults) {
    Match game;
    game.set_mood("holds spawned");
    Client& client = game.connect();
    const Value login = game.call(client, "players.guest");
    game.set_mood("logging_in faults");
    game.world().admin("players.proceed", {{"player", login["player"]}});
    EXPECT_EQ(game.cause_of_end(client), "login_failed");
    EXPECT_THAT(game.heard(), ElementsAre("logged_out login_failed"));
}

TEST(Start, CanBeAMapThatAnAdminMadeFromAFile) {
    Match game{{.players = "", .stored = true}};
    EXPECT_EQ(game.refusal_of("players.guest"), "no_start_map");
    const Value map = game.world().admin("maps.create", {{"source", game.folder() / "open.tmx"}});
    const auto choose = [&](Cell at) {
        game.world().admin("players.set_start", {{"map", map}, {"at", to_value(at)}});
    };
    EXPECT_NE(refusal_code([&] { choose({40, 4}); }), "");
    choose({4, 4});
    game.restart();
    const Client& client = game.sign_up("Alice");
    EXPECT_EQ(client.mirror().map()->id, decode<Id>(map));
    EXPECT_EQ(client.mirror().self()->get(maps::position), (Cell{4, 4}));
}

TEST(Start, WithAMisspeltPrototypeFailsTheStart) {
    EXPECT_TRUE(contains(failure_message([] { Game{{.players = "start_items: {con: 1}"}}; }),
                         "players.start_items names no item prototype: 'con'; did you mean"));
}

}  // namespace
}  // namespace online
