// The world, locations, maps, groups and custom entities, each under a lock of its own.
#include <atomic>
#include <future>
#include <latch>
#include <thread>

#include <gtest/gtest.h>

#include <strake/api/critters.hpp>
#include <strake/api/maps.hpp>

#include "views.hpp"

namespace {
using namespace online;

struct Town {
    Id location = 0;
    Id street = 0;
    Id cellar = 0;
};

Town make_town(Game& game) {
    return game.world().run([](Job& job) {
        const Entity location = job.call(maps::create_location);
        return Town{location.id(), job.call(maps::create, "field", location).id(),
                    job.call(maps::create, "cave", location).id()};
    });
}

void send_to(Game& game, Id critter, Id map) {
    game.world().admin("critters.transfer", {{"critter", critter}, {"map", map}});
}

void label(Game& game, Id entity, const std::string& text) {
    game.world().run([&](Job& job) {
        job.entity(entity).set(probe::for_all, text);
        job.entity(entity).set(probe::for_owner, text);
    });
}

Id charm_on(Game& game, Id holder, Audience audience) {
    return game.world().run(
        [&](Job& job) { return make_charm(job, job.entity(holder), audience).id(); });
}

TEST(Scopes, TheGameReachesEveryoneAndIsNotSentAgainOnATransfer) {
    Game game;
    label(game, STRAKE_WORLD_ID, "spring");
    Client& client = game.guest();
    EXPECT_EQ(client.mirror().world()->get(probe::for_all), "spring");
    label(game, STRAKE_WORLD_ID, "summer");
    EXPECT_EQ(checked(game, client).world()->get(probe::for_all), "summer");
    EXPECT_EQ(client.mirror().world()->get(probe::for_owner), "");

    std::string updates;
    client.on_update([&](View update) { updates += to_json(update); });
    game.teleport(self(client), "cave", {1, 1});
    EXPECT_EQ(checked(game, client).world()->get(probe::for_all), "summer");
    EXPECT_TRUE(contains(updates, "cave"));
    EXPECT_FALSE(contains(updates, "summer"));
}

TEST(Scopes, ALocationReachesThoseOnAnyOfItsMaps) {
    Game game;
    const Town town = make_town(game);
    Client& above = game.guest();
    Client& below = game.guest();
    send_to(game, self(above), town.street);
    send_to(game, self(below), town.cellar);
    label(game, town.location, "market day");
    for (Client* client : {&above, &below}) {
        ASSERT_NE(checked(game, *client).location(), nullptr);
        EXPECT_EQ(client->mirror().location()->get(probe::for_all), "market day");
    }
    EXPECT_EQ(above.mirror().find(town.cellar), nullptr);

    game.teleport(self(above), "field", {1, 1});
    expect_orderly_stream(above);
    label(game, town.location, "quiet");
    EXPECT_EQ(checked(game, above).find(town.location), nullptr);
    EXPECT_EQ(checked(game, below).location()->get(probe::for_all), "quiet");
}

TEST(Scopes, ACustomEntityGoesWithItsHolderSubjectToItsAudience) {
    Game game;
    const Town town = make_town(game);
    Client& owner = game.guest();
    Client& near = game.guest();
    Client& away = game.guest();
    for (Client* client : {&owner, &near}) {
        game.world().admin("critters.transfer",
                           {{"critter", self(*client)},
                            {"map", town.street},
                            {"at", to_value(Cell{client == &near ? 2 : 1, 1})}});
    }
    const auto who_has = [&](Id id) {
        return cat(checked(game, owner).find(id) != nullptr ? "owner" : "",
                   checked(game, near).find(id) != nullptr ? " near" : "",
                   checked(game, away).find(id) != nullptr ? " away" : "");
    };
    const std::vector<std::tuple<Id, Audience, std::string>> cases{
        {self(owner), Audience::server, ""},
        {self(owner), Audience::owner, "owner"},
        {self(owner), Audience::public_, "owner near"},
        {town.street, Audience::server, ""},
        {town.street, Audience::owner, "owner near"},
        {town.cellar, Audience::public_, ""},
        {town.location, Audience::public_, "owner near"},
        {STRAKE_WORLD_ID, Audience::server, ""},
        {STRAKE_WORLD_ID, Audience::owner, "owner near away"}};
    for (const auto& [holder, audience, expected] : cases) {
        const Id charm = charm_on(game, holder, audience);
        label(game, charm, "lucky");
        EXPECT_EQ(who_has(charm), expected) << "held by " << holder;
        game.world().run([&](Job& job) { job.entity(charm).destroy(); });
        EXPECT_EQ(who_has(charm), "");
    }
}

TEST(Scopes, MembersOfAGroupSeeItAndOneAnother) {
    Game game;
    Client& leader = game.guest({0, 0});
    Client& follower = game.guest({39, 0});
    const auto group =
        decode<Id>(game.world().admin("critters.travel", {{"critter", self(leader)}}));
    game.world().admin("critters.travel", {{"critter", self(follower)}, {"group", group}});
    label(game, self(follower), "tired");
    label(game, group, "caravan");
    ASSERT_NE(checked(game, leader).find(self(follower)), nullptr);
    EXPECT_EQ(leader.mirror().find(self(follower))->get(probe::for_all), "tired");
    EXPECT_EQ(leader.mirror().find(self(follower))->get(probe::for_owner), "");
    EXPECT_TRUE(leader.mirror().children(self(follower)).empty());
    EXPECT_EQ(leader.mirror().map(), nullptr);
    EXPECT_EQ(checked(game, follower).group()->get(probe::for_all), "caravan");

    game.teleport(self(follower), "cave", {1, 1});
    EXPECT_EQ(checked(game, leader).find(self(follower)), nullptr);
    EXPECT_EQ(checked(game, follower).find(group), nullptr);
}

TEST(Scopes, ASpectatorSeesOnlyWhatIsPublicAndIsNotSeen) {
    Game game;
    Client& client = game.guest();
    Client& other = game.guest({2, 2});
    const Id critter = self(client);
    label(game, critter, "old self");
    const auto spectator = decode<Id>(game.world().admin("players.release", {{"player", critter}}));
    game.call(client, "probe.connection");
    EXPECT_EQ(self(client), spectator);
    ASSERT_NE(checked(game, client).find(critter), nullptr);
    EXPECT_EQ(client.mirror().find(critter)->get(probe::for_all), "old self");
    EXPECT_EQ(client.mirror().find(critter)->get(probe::for_owner), "");
    EXPECT_TRUE(client.mirror().children(critter).empty());
    EXPECT_EQ(checked(game, other).find(spectator), nullptr);

    game.world().admin("players.switch", {{"player", spectator}, {"critter", critter}});
    game.call(client, "probe.connection");
    EXPECT_EQ(self(client), critter);
    EXPECT_EQ(checked(game, client).self()->get(probe::for_owner), "old self");
}

TEST(Scopes, NoDeltaPrecedesOrMissesASnapshotUnderAnotherLock) {
    Game game;
    const Town town = make_town(game);
    std::atomic<bool> writing{true};
    constexpr std::int64_t kept = 200;
    // A burst for each login and move. An unpaced writer outruns slow clients until they are
    // closed.
    std::atomic<std::int64_t> allowed{0};
    // Each key is written once, so that a lost delta stays lost.
    auto writer = std::async(std::launch::async, [&] {
        for (std::int64_t key = 0; writing; ++key) {
            while (writing && key >= allowed) std::this_thread::yield();
            const Id scope = key % 2 == 0 ? Id{STRAKE_WORLD_ID} : town.location;
            game.world().run([&](Job& job) {
                job.entity(scope).set(probe::notes, key, "written");
                job.entity(scope).erase(probe::notes, key - kept);
            });
        }
    });
    const std::shared_ptr<void> stop{nullptr, [&](void*) { writing = false; }};
    for (int i = 0; i < 8; ++i) {
        Client& client = game.connect();
        expect_orderly_stream(client);
        game.until([&] { return client.welcomed(); });
        allowed += kept;
        const auto critter = decode<Id>(game.call(client, "players.guest")["critter"]);
        for (const Id map : {town.street, town.cellar, game.map("field"), town.street}) {
            allowed += kept;
            send_to(game, critter, map);
            checked(game, client);
        }
        client.on_update({});
    }
    writing = false;
    writer.get();
}

TEST(Scopes, DeltasAndTransfersNeedNoLockOnTheWorld) {
    Game game;
    Client& client = game.guest();
    const Id cave = game.map("cave");
    std::latch taken{1};
    std::latch done{1};
    auto holder = std::async(std::launch::async, [&] {
        game.world().run([&](Job& job) {
            job.need({job.world()});
            if (!taken.try_wait()) taken.count_down();
            done.wait();
        });
    });
    std::shared_ptr<void> release{nullptr, [&](void*) { done.count_down(); }};
    taken.wait();
    send_to(game, self(client), cave);
    label(game, self(client), "arrived");
    game.until([&] { return client.mirror().self()->get(probe::for_all) == "arrived"; });
    EXPECT_EQ(client.mirror().map()->id, cave);
    release.reset();
    holder.get();
}

}  // namespace
