#include <strake/api/critters.hpp>
#include <strake/api/maps.hpp>

#include "client/probe.hpp"
#include "match.hpp"

namespace online {
namespace {

Client& come_back(Match& game, const players::Login& login) {
    Client& client = game.connect();
    game.call(client, "players.guest", {to_value(login.token)});
    return client;
}

void log_out(Match& game, Client& client) {
    game.await([&](Client::OnReply done) { client.log_out(std::move(done)); });
    game.world().settle();
}

TEST(Logout, CapturesTheIntactCharacterAndKeepsPlaceAndItems) {
    Match game{{.linger_seconds = 30}};
    Client& client = game.join({3, 3});
    const players::Login login = login_of(client);
    const Id critter = self(client);
    game.call(client, "critters.walk", {to_value(Cell{30, 3})});
    game.world().advance(Millis{1000});
    game.heard();
    log_out(game, client);
    EXPECT_THAT(game.heard(),
                ElementsAre(cat("capturing at ", to_text(Cell{7, 3}), " holding 1"),
                            cat("switched ", critter, " none"), "left", "logged_out logged_out"));
    EXPECT_EQ(game.holder_of(critter), 0U);
    EXPECT_FALSE(game.exists(login.player.id()));
    EXPECT_EQ(game.refusal_of(client, "probe.actor"), "not_logged_in");
    EXPECT_EQ(game.refusal_of(client, "players.resume", {login.resume}), "cannot_resume");
    game.world().advance(Millis{10'000});

    game.call(client, "players.guest", {to_value(login.token)});
    game.expect_at(client, "field", {7, 3});
    EXPECT_EQ(game.coins(critter), 20);
}

TEST(Logout, EmptiesTheMirrorWithEvents) {
    Match game;
    Client& client = game.join();
    std::size_t shown = client.mirror().entities().size();
    client.on_event([&](const client::ViewEvent& event) {
        if (event.kind == client::ViewEvent::Kind::disappeared) --shown;
    });
    log_out(game, client);
    EXPECT_EQ(shown, 0U);
    EXPECT_THAT(client.mirror().entities(), IsEmpty());
    EXPECT_EQ(client.gate(), Gate::connected);
}

TEST(Logout, AndALoginNeedNotWaitForOneAnother) {
    Match game{{.stored = true}};
    Client& client = game.join();
    for (int round = 0; round < 10; ++round) {
        client.log_out();
        game.await([&](Client::OnReply done) { client.guest({}, std::move(done)); });
        ASSERT_NE(client.mirror().self(), nullptr);
        game.until_ready(client);
        EXPECT_EQ(login_of(client).critter, Entity{self(client)});
    }
    client.log_out();
    client.guest();
    log_out(game, client);
    EXPECT_FALSE(client.login());
    EXPECT_EQ(client.mirror().self(), nullptr);
}

TEST(Logout, ByQuittingDoesNotLinger) {
    Match game{{.linger_seconds = 30}};
    Client& client = game.join();
    const Id critter = self(client);
    client.quit();
    game.until([&] { return game.players() == 0; });
    EXPECT_EQ(game.holder_of(critter), 0U);
    EXPECT_THAT(game.heard(), Contains("logged_out quit"));
}

TEST(Kick, TellsTheReasonAndAllowsALoginButNoResume) {
    Match game{{.linger_seconds = 30}};
    Client& client = game.join({2, 2}, {});
    const players::Login login = login_of(client);
    game.world().admin("players.kick", {{"player", self(client)}, {"reason", "go to bed"}});
    EXPECT_EQ(game.cause_of_end(client), "kicked");
    EXPECT_EQ(client.failure().value_or(client::Failure{}).message, "go to bed");
    EXPECT_EQ(game.holder_of(self(client)), 0U);
    EXPECT_EQ(refusal_code([&] { game.world().admin("players.kick", {{"player", self(client)}}); }),
              "not_online");
    EXPECT_EQ(game.refusal_of("players.resume", {login.resume}), "cannot_resume");
    game.expect_at(come_back(game, login), "field", {2, 2});
}

TEST(Leaving, GoesOnWhateverASubscriberDoes) {
    Match game;
    for (const char* mood :
         {"capturing faults", "capturing refuses", "left faults", "logged_out faults"}) {
        Client& client = game.join();
        const Id critter = self(client);
        game.set_mood(mood);
        game.drop(client);
        EXPECT_EQ(game.holder_of(critter), 0U) << mood;
        EXPECT_EQ(game.listed("name"), "") << mood;
        EXPECT_THAT(game.heard(), Contains(::testing::StartsWith("capturing at"))) << mood;
    }
}

TEST(Leaving, GoesOnEvenIfASubscriberNeverReturns) {
    Match game{{.more = "job_deadline_ms: 2000\n"}};
    Client& client = game.join({4, 5});
    const players::Login login = login_of(client);
    game.set_mood("capturing hangs");
    game.world().admin("players.kick", {{"player", login.player.id()}});
    EXPECT_EQ(game.cause_of_end(client), "kicked");
    EXPECT_EQ(game.listed("presence"), "leaving");
    game.world().advance(Millis{10'000});
    EXPECT_EQ(game.players(), 0);
    EXPECT_EQ(game.holder_of(self(client)), 0U);
    game.set_mood("");
    game.expect_at(come_back(game, login), "field", {4, 5});
}

TEST(Leaving, EndsTheLoginEvenIfAHookKeepsTheCharacterOnItsMap) {
    Match game;
    Client& client = game.join({2, 3});
    const players::Login login = login_of(client);
    game.world().run([&](Job& job) { job.entity(self(client)).set(probe::for_server, "rooted"); });
    game.drop(client);
    EXPECT_EQ(game.holder_of(self(client)), game.map("field"));
    EXPECT_TRUE(contains(game.world().log(), "stays where it is: it has taken root"));
    game.expect_at(come_back(game, login), "field", {2, 3});
    EXPECT_EQ(game.players(), 1);
}

TEST(Leaving, EndsTheLoginEvenIfTheMapIsBroken) {
    Match game;
    Client& client = game.join();
    const Id field = game.map("field");
    game.world().run([&](Job& job) { job.entity(field).set(maps::grid, Resource{}); });
    game.drop(client);
    EXPECT_EQ(game.listed("name"), "");
}

TEST(Leaving, FollowsTheDestructionOfThePlayerOrItsAccount) {
    Match game;
    Client& one = game.join();
    game.destroy(login_of(one).player.id());
    EXPECT_EQ(game.cause_of_end(one), "kicked");
    EXPECT_EQ(game.holder_of(self(one)), 0U);

    Client& other = game.sign_up("Alice");
    game.destroy(decode<Id>(game.world().admin("accounts.get", {{"name", "Alice"}})["account"]));
    EXPECT_EQ(game.cause_of_end(other), "account_gone");
    EXPECT_EQ(game.holder_of(self(other)), 0U);
    EXPECT_EQ(game.players(), 0);
}

TEST(Travellers, RejoinTheirGroupOrGoOnAloneIfItHasEnded) {
    Match game;
    Client& client = game.join();
    const players::Login login = login_of(client);
    const Id critter = self(client);
    const Id companion = game.villager("field", {2, 2});
    const Id group = decode<Id>(game.world().admin("critters.travel", {{"critter", companion}}));
    game.world().admin("critters.travel", {{"critter", critter}, {"group", group}});
    log_out(game, client);
    EXPECT_EQ(game.holder_of(critter), 0U);
    game.call(client, "players.guest", {to_value(login.token)});
    EXPECT_EQ(game.holder_of(critter), group);
    EXPECT_EQ(game.differences(client), "[]");

    log_out(game, client);
    game.teleport(companion, "cave", {1, 1});
    game.call(client, "players.guest", {to_value(login.token)});
    const Id alone = game.holder_of(critter);
    EXPECT_NE(alone, group);
    EXPECT_TRUE(game.world().run([&](Job& job) { return job.entity(alone).is(critters::group); }));
}

TEST(Unloading, DoesNotClaimThatTheServerIsStopping) {
    Match game;
    Client& client = game.join();
    for (const char* name : {"referee", "replication", "players"}) {
        game.world().admin("modules.unload", {{"name", name}});
    }
    EXPECT_EQ(game.cause_of_end(client), "shutdown");
    EXPECT_EQ(client.failure().value_or(client::Failure{}).message,
              "the server has closed to players");
}

TEST(Unloading, OfWhatALoginNeedsIsRefused) {
    Match game{{.stored = true}};
    const auto unload = [&](Id id) {
        return refusal_code([&] { game.world().admin("storage.unload", {{"entity", id}}); });
    };
    Client& client = game.sign_up("Alice");
    const Id own = self(client);
    const Id player = login_of(client).player.id();
    const auto owner =
        decode<Id>(game.world().admin("accounts.get", {{"name", "Alice"}})["account"]);
    const Id borrowed = game.villager("cave", {2, 2});
    game.world().admin("players.switch", {{"player", player}, {"critter", borrowed}});
    for (const Id id : {own, player, owner, borrowed, game.map("cave")}) {
        EXPECT_EQ(unload(id), "in_use") << id;
    }
    log_out(game, client);
    EXPECT_EQ(game.where(own), "on_disk");
    EXPECT_EQ(unload(owner), "in_use");
    EXPECT_EQ(unload(borrowed), "");
    EXPECT_EQ(game.call(client, "players.login", {"Alice", any_password})["critter"], View{own});
}

TEST(Shutdown, CapturesEveryoneThoseWhoLingerIncluded) {
    Match game{{.stored = true, .linger_seconds = 30}};
    Client& client = game.join({5, 6});
    const players::Login login = login_of(client);
    game.drop(game.join({7, 8}));
    game.restart();
    const std::vector<std::string> heard = game.heard();
    for (const Cell at : {Cell{5, 6}, Cell{7, 8}}) {
        EXPECT_EQ(std::ranges::count(heard, cat("capturing at ", to_text(at), " holding 1")), 1);
    }
    EXPECT_EQ(game.holder_of(self(client)), 0U);
    EXPECT_EQ(game.listed("presence"), "away away");
    EXPECT_EQ(game.players(), 0);
    game.expect_at(come_back(game, login), "field", {5, 6});
    game.world().advance(Millis{300'000});
    EXPECT_EQ(game.listed("presence"), "online");
}

TEST(Boot, TakesOutCharactersThatWereStoredOnAMap) {
    Match game{{.stored = true}};
    Client& client = game.join();
    const players::Login login = login_of(client);
    game.drop(client);
    game.world().admin("storage.load", {{"id", self(client)}});
    game.teleport(self(client), "cave", {8, 2});
    const Id npc = game.villager("cave", {1, 1});
    game.restart();
    EXPECT_EQ(game.holder_of(self(client)), 0U);
    EXPECT_EQ(game.holder_of(npc), game.map("cave"));
    game.expect_at(come_back(game, login), "cave", {8, 2});
}

}  // namespace
}  // namespace online
