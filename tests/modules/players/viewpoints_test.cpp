#include <strake/api/critters.hpp>
#include <strake/api/maps.hpp>

#include "match.hpp"

namespace online {
namespace {

void hand_over(Match& game, Id player, Id critter) {
    game.world().admin("players.switch", {{"player", player}, {"critter", critter}});
}

TEST(Switching, MovesControlAndLeavesTheCharacterInTheWorldUntilLogout) {
    Match game;
    Client& client = game.join();
    const Id own = self(client);
    const Id npc = game.villager("cave", {4, 4});
    game.heard();
    hand_over(game, own, npc);
    game.expect_at(client, "cave", {4, 4});
    EXPECT_EQ(game.call(client, "probe.actor"), View{npc});
    EXPECT_EQ(game.holder_of(own), game.map("field"));
    EXPECT_THAT(game.heard(), ElementsAre(cat("switched ", own, " ", npc), "ready"));

    game.drop(client);
    EXPECT_EQ(game.holder_of(own), 0U);
    const Id cave = game.map("cave");
    EXPECT_EQ(game.holder_of(npc), cave);
    EXPECT_TRUE(game.world().run([&](Job& job) {
        return job.entity(cave).keys(maps::watchers).empty() &&
               !job.entity(npc).get(players::controller);
    }));
}

TEST(Switching, MakesTheClientSayAgainThatItIsReady) {
    Match game;
    Client& client = game.connect_with({.says_ready = false});
    game.call(client, "players.guest");
    game.call(client, "players.ready");
    hand_over(game, self(client), game.villager("cave", {4, 4}));
    EXPECT_EQ(game.refusal_of(client, "probe.actor"), "not_ready");
}

TEST(Switching, IsNotForPlayersNorToWhatIsAnothers) {
    Match game;
    Client& client = game.join();
    const Id other = self(game.join());
    const Id npc = game.villager("field", {4, 4});
    EXPECT_EQ(game.refusal_of(client, "players.switch", {npc}), "unknown_operation");
    hand_over(game, other, npc);
    const auto refusal = [&](Id to) {
        return refusal_code([&] { hand_over(game, self(client), to); });
    };
    EXPECT_EQ(refusal(npc), "taken");
    EXPECT_EQ(refusal(other), "taken");
    EXPECT_EQ(refusal(game.map("field")), "wrong_type");
    const Id nowhere = game.world().run([](Job& job) { return job.create(critters::type).id(); });
    EXPECT_EQ(refusal(nowhere), "not_in_world");
}

TEST(Switching, OfALingeringPlayerShowsAtItsResume) {
    Match game{{.linger_seconds = 30}};
    Client& client = game.join();
    const players::Login login = login_of(client);
    game.drop(client);
    hand_over(game, self(client), game.villager("cave", {4, 4}));
    Client& again = game.connect();
    game.call(again, "players.resume", {login.resume});
    game.expect_at(again, "cave", {4, 4});
}

TEST(Releasing, LeavesASpectatorThatSeesItsCritterAsAnyoneDoes) {
    Match game;
    Client& client = game.join({3, 3});
    Client& bystander = game.join({4, 4});
    const Id own = self(client);
    game.heard();
    const Id eye = decode<Id>(game.world().admin("players.release", {{"player", own}}));
    game.expect_at(client, "field", {3, 3});
    EXPECT_EQ(self(client), eye);
    EXPECT_NE(client.mirror().find(own), nullptr);
    EXPECT_THAT(client.mirror().children(own), IsEmpty());
    EXPECT_THAT(game.heard(), ElementsAre(cat("switched ", own, " none"), "ready"));
    EXPECT_EQ(game.differences(bystander), "[]");
    EXPECT_EQ(bystander.mirror().find(eye), nullptr);

    hand_over(game, eye, own);
    game.expect_at(client, "field", {3, 3});
    EXPECT_EQ(client.mirror().children(own).size(), 1U);
    EXPECT_FALSE(game.exists(eye));
}

TEST(Spectators, MayCallOnlyWhatIsHarmless) {
    Match game;
    Client& client = game.join();
    const Value eye = game.world().admin(
        "players.spectate",
        {{"player", self(client)}, {"map", game.map("cave")}, {"at", to_value(Cell{5, 5})}});
    game.expect_at(client, "cave", {5, 5});
    EXPECT_EQ(game.call(client, "referee.look"), eye);
    EXPECT_EQ(game.refusal_of(client, "maps.terrain"), "");
    EXPECT_EQ(game.refusal_of(client, "critters.walk", {to_value(Cell{1, 1})}), "spectating");
    EXPECT_EQ(game.refusal_of(client, "players.set", {"referee.volume", 1}), "spectating");
    game.drop(client);
    EXPECT_FALSE(game.exists(decode<Id>(eye)));
}

TEST(Destruction, OfABorrowedCritterReturnsThePlayerToItsCharacter) {
    Match game;
    Client& client = game.join({2, 2});
    const Id own = self(client);
    const Id npc = game.villager("cave", {4, 4});
    hand_over(game, own, npc);
    game.expect_at(client, "cave", {4, 4});
    game.heard();
    game.destroy(npc);
    game.expect_at(client, "field", {2, 2});
    EXPECT_THAT(game.heard(),
                ElementsAre(cat("switched ", npc, " none"), cat("switched none ", own), "ready"));
}

TEST(Destruction, OfTheCharacterLeavesASpectatorUntilTheNextLogin) {
    Match game;
    Client& client = game.join({6, 2});
    const players::Login login = login_of(client);
    const Id own = self(client);
    game.destroy(own);
    game.expect_at(client, "field", {6, 2});
    EXPECT_EQ(client.mirror().self()->type, "spectator");

    const Value again = game.call(game.connect(), "players.guest", {to_value(login.token)});
    EXPECT_NE(decode<Id>(again["critter"]), own);
    EXPECT_EQ(game.players(), 1);
}

TEST(Destruction, OfAMapSendsItsPlayersAndSpectatorsOn) {
    Match game;
    const Id cave = game.map("cave");
    game.world().admin("players.set_start",
                       {{"map", game.map("field")}, {"at", to_value(Cell{9, 9})}});
    Client& visitor = game.join();
    Client& spectator = game.join({2, 2});
    const Id critter = self(visitor);
    game.teleport(critter, "cave", {1, 1});
    game.world().admin("players.spectate", {{"player", self(spectator)}, {"map", cave}});
    game.destroy(cave);
    game.expect_at(visitor, "field", {9, 9});
    EXPECT_EQ(self(visitor), critter);
    game.expect_at(spectator, "field", {2, 2});
}

TEST(Destruction, OfTheLastMapEndsTheLoginButNotTheCharacter) {
    Match game;
    Client& client = game.join();
    game.destroy(game.map("field"));
    EXPECT_EQ(game.cause_of_end(client), "map_gone");
    EXPECT_EQ(game.coins(self(client)), 20);
}

TEST(RoundTrip, IsWrittenToTheControlledCritterAndClearedWithControl) {
    Match game;
    // It answers no probe, so no measurement of the server's own comes between.
    RawPeer peer{game.endpoint()};
    peer.greet().call(1, "players.guest");
    const Id own = decode<Id>(peer.next(wire::Tag::reply).at(3)["critter"]);
    const auto round_trip = [&] {
        return game.world().run(
            [&](Job& job) { return job.entity(own).get(critters::round_trip).count(); });
    };
    const auto report = [&](std::uint64_t offset) {
        game.world().run([&](Job& job) {
            const auto from = job.entity(own).get(players::connection);
            const players::Connection reported{from.value_or(players::Connection{}).id + offset};
            job.raise(networking::round_trip_changed, job.entity(own), reported, Millis{1234});
        });
    };
    report(1);
    EXPECT_NE(round_trip(), 1234);
    report(0);
    EXPECT_EQ(round_trip(), 1234);
    game.world().admin("players.release", {{"player", own}});
    EXPECT_EQ(round_trip(), 0);
}

}  // namespace
}  // namespace online
