#include <limits>

#include <strake/api/items.hpp>

#include "client/probe.hpp"
#include "match.hpp"

namespace online {
namespace {

TEST(Calls, RunOnlyIfDeclaredForPlayersAndAsTheOwnCritter) {
    Match game;
    Client& client = game.join();
    const Id other = self(game.join());
    EXPECT_EQ(game.call(client, "probe.actor"), View{self(client)});
    EXPECT_EQ(game.refusal_of(client, "probe.actor", {other}), "bad_argument");
    for (const char* name : {"players.kick", "players.act", "accounts.admit", "shutdown", "none"}) {
        EXPECT_EQ(game.refusal_of(client, name, {other}), "unknown_operation") << name;
    }
}

TEST(Calls, AreRefusedWhileTheWorldIsPausedThoughPlayersStillComeIn) {
    Match game;
    game.world().admin("world.pause");
    Client& client = game.sign_up("ada");
    EXPECT_EQ(game.differences(client), "[]");
    EXPECT_EQ(game.refusal_of(client, "probe.actor"), "paused");
    game.world().admin("world.resume");
    EXPECT_EQ(game.refusal_of(client, "probe.actor"), "");
}

TEST(Calls, WithBadArgumentsNeverReachTheGame) {
    Match game;
    Client& client = game.join();
    game.heard();
    const auto take = [&](std::initializer_list<View> args) {
        return game.refusal_of(client, "referee.take", args);
    };
    EXPECT_EQ(take({"1", 1.5, "left", "word"}), "bad_argument");
    EXPECT_EQ(take({true, 1.5, "left", "word"}), "bad_argument");
    EXPECT_EQ(take({1, 1.5, "left", View::bytes("word")}), "bad_argument");
    EXPECT_EQ(take({1, 1.5, "left"}), "bad_argument");
    EXPECT_EQ(take({256, 1.5, "left", "word"}), "bad_argument");
    EXPECT_EQ(take({1, 1.5, "third", "word"}), "bad_value");
    EXPECT_EQ(take({1, 1.5, "left", "longer"}), "too_large");
    EXPECT_EQ(take({1, 1.5, "left", "word", 5}), "bad_argument");
    EXPECT_EQ(take({1, 2, 3, 4, 5, 6, 7, 8, 9}), "bad_argument");
    EXPECT_THAT(game.heard(), IsEmpty());
    EXPECT_EQ(take({255, 2, "right", "fifth"}), "");
    EXPECT_THAT(game.heard(), ElementsAre("took"));
}

TEST(Calls, WithBadTextOrNumbersEndTheLogin) {
    Match game{{.linger_seconds = 30}};
    using Real = std::numeric_limits<double>;
    for (const Value& args : {Value::list({1, Real::quiet_NaN(), "left", "word"}),
                              Value::list({1, Real::infinity(), "left", "word"}),
                              Value::list({1, 1.5, "left", "\xff\xfe"})}) {
        RawPeer peer{game.endpoint()};
        peer.greet().call(1, "players.guest");
        peer.next(wire::Tag::reply);
        peer.call(2, "players.ready");
        peer.next(wire::Tag::reply);
        peer.call(3, "referee.take", args);
        EXPECT_EQ(peer.next(wire::Tag::closed).at(1).as_text(), "malformed");
    }
    game.until([&] { return game.players() == 0; });
    EXPECT_EQ(game.listed("presence"), "");
    EXPECT_THAT(game.heard(), ::testing::Not(Contains("took")));
}

TEST(Calls, CanRequireARoleThatComesAndGoesAtOnce) {
    Match game{{.accounts = "roles: [judge]"}};
    Client& client = game.sign_up("Alice");
    EXPECT_EQ(game.refusal_of(client, "referee.judge"), "forbidden");
    game.world().admin("accounts.grant", {{"name", "Alice"}, {"role", "judge"}});
    EXPECT_EQ(game.refusal_of(client, "referee.judge"), "");
    game.world().admin("accounts.withdraw", {{"name", "Alice"}, {"role", "judge"}});
    EXPECT_EQ(game.refusal_of(client, "referee.judge"), "forbidden");
}

TEST(Writes, ReachOthersAndNeedNoReply) {
    Match game;
    Client& client = game.join();
    Client& bystander = game.join();
    game.heard();
    client.set(referee::volume, 10);
    client.set(referee::hand, referee::Hand::right);
    const auto seen = [&] { return *bystander.mirror().find(self(client)); };
    game.until([&] { return seen().get(referee::hand) == referee::Hand::right; });
    EXPECT_EQ(seen().get(referee::volume), 10);
    EXPECT_THAT(game.heard(), ElementsAre("wrote referee.volume", "wrote referee.hand"));
    game.call(client, "players.set", {"referee.volume", View{}});
    EXPECT_EQ(client.mirror().self()->get(referee::volume), 0);
}

TEST(Writes, MustFitThePropertyAndItsWriters) {
    Match game;
    Client& client = game.join();
    game.heard();
    const auto set = [&](std::string_view property, View value) {
        return game.refusal_of(client, "players.set", {property, value});
    };
    EXPECT_EQ(set("referee.volume", 11), "out_of_range");
    EXPECT_EQ(set("referee.volume", -1), "out_of_range");
    EXPECT_EQ(set("referee.volume", 1.5), "wrong_type");
    EXPECT_EQ(set("referee.motto", "far too long"), "out_of_range");
    EXPECT_EQ(set("referee.hand", "third"), "bad_value");
    for (const char* name : {"probe.for_all", "players.gate", "referee.volum", ""}) {
        EXPECT_EQ(set(name, "x"), "not_writable") << name;
    }
    EXPECT_THAT(game.heard(), IsEmpty());
}

TEST(Writes, GoOnlyToTheOwnCritterAndWhatItHolds) {
    Match game;
    Client& client = game.join();
    Client& other = game.join();
    const auto held_by = [&](Id holder) {
        return game.world().run(
            [&](Job& job) { return job.create(items::type, "bag", job.entity(holder)).id(); });
    };
    const auto set_on = [&](Id entity) {
        return game.refusal_of(client, "players.set", {"referee.volume", 3, entity});
    };
    const Id inner = held_by(held_by(self(client)));
    EXPECT_EQ(set_on(inner), "");
    EXPECT_EQ(client.mirror().find(inner)->get(referee::volume), 3);
    for (const Id foreign : {self(other), held_by(self(other)), game.map("field"), Id{1},
                             login_of(client).player.id(), Id{987'654'321}}) {
        EXPECT_EQ(set_on(foreign), "not_yours") << foreign;
    }
}

TEST(Writes, CannotFindOutWhatIsHeldInSecret) {
    Match game;
    Client& client = game.join();
    const std::vector<Id> held = game.world().run([&](Job& job) {
        const Entity own = job.entity(self(client));
        own.set(items::slots, "planted", Audience::server);
        std::vector<Id> made{job.create(items::type, "bag", own, "planted").id(),
                             job.create(probe::charm, {}, own).id()};
        for (const Audience audience : {Audience::server, Audience::owner, Audience::public_}) {
            const Entity charm = job.create(probe::charm, {}, own);
            charm.set(content::audience, audience);
            made.push_back(charm.id());
            made.push_back(job.create(items::type, "bag", charm).id());
        }
        return made;
    });
    std::size_t known = 0;
    for (const Id id : held) {
        const std::string code = game.refusal_of(client, "players.set", {"referee.volume", 3, id});
        const bool is_known = client.mirror().find(id) != nullptr;
        EXPECT_EQ(code, is_known ? "" : "not_yours") << id;
        known += is_known ? 1 : 0;
    }
    EXPECT_EQ(known, 4U);
}

TEST(Writes, QuoteALongNameWithoutCuttingACharacterInTwo) {
    Match game;
    const std::string name = std::string(63, 'a') + "\u00e9";
    EXPECT_EQ(game.refusal_of(game.join(), "players.set", {name, 3}), "not_writable");
}

}  // namespace
}  // namespace online
