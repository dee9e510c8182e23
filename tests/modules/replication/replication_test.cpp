#include <random>

#include <gtest/gtest.h>

#include <strake/api/critters.hpp>
#include <strake/api/items.hpp>
#include <strake/api/maps.hpp>

#include "client/online.hpp"
#include "client/probe.hpp"

namespace {
using namespace online;
using wire::Tag;

/// Waits for all that has been committed to reach the mirror, and checks it.
const client::Mirror& checked(Game& game, Client& client) {
    EXPECT_EQ(game.differences(client), "[]");
    return client.mirror();
}

std::int64_t number_of(const Client& client, const Name& property) {
    return client.mirror().properties().entries().at(std::string{property.view()}).number;
}

Id coin_of(const Client& client) {
    return client.mirror().children(self(client)).at(0)->id;
}

TEST(View, FollowsWhoWalksIntoSightAndOutOfIt) {
    Game game;
    Client& watcher = game.guest({0, 0});
    Client& walker = game.guest({20, 0});
    EXPECT_EQ(checked(game, watcher).find(self(walker)), nullptr);

    game.call(walker, "critters.walk", {to_value(Cell{2, 0})});
    game.world().advance(Millis{2500});
    const Millis now = game.world().run([](Job& job) { return job.now(); });
    const client::MirroredEntity* seen = checked(game, watcher).find(self(walker));
    ASSERT_NE(seen, nullptr);
    EXPECT_EQ(seen->cell_at(now), (Cell{10, 0}));

    game.call(walker, "critters.walk", {to_value(Cell{30, 0})});
    game.world().advance(Millis{10'000});
    EXPECT_EQ(checked(game, watcher).find(self(walker)), nullptr);
}

TEST(View, CostsTheSameForALongWalkAsForAShortOne) {
    Game game;
    Client& client = game.guest({0, 0});
    const auto updates_for = [&](Cell to) {
        int updates = 0;
        client.on_update([&](View) { ++updates; });
        game.call(client, "critters.walk", {to_value(to)});
        game.world().advance(Millis{20'000});
        checked(game, client);
        client.on_update({});
        return updates;
    };
    game.call(client, "critters.face", {90});
    const int short_walk = updates_for({1, 0});
    EXPECT_GT(short_walk, 0);
    EXPECT_EQ(updates_for({39, 0}), short_walk);
}

TEST(View, StartsAfreshOnAnotherMap) {
    Game game;
    Client& staying = game.guest();
    Client& going = game.guest();
    game.teleport(self(going), "cave", {1, 1});
    EXPECT_EQ(checked(game, going).map()->proto, "cave");
    EXPECT_EQ(going.mirror().entities().size(), 4U);
    EXPECT_EQ(checked(game, staying).find(self(going)), nullptr);
}

TEST(View, ShowsAnItemsOwnerValuesOnlyWhileItIsCarried) {
    Game game;
    Client& client = game.guest();
    const Id coin = coin_of(client);
    game.world().run([&](Job& job) { job.entity(coin).set(probe::for_owner, "mine"); });
    EXPECT_EQ(checked(game, client).find(coin)->get(probe::for_owner), "mine");
    game.call(client, "items.drop", {coin});
    EXPECT_EQ(checked(game, client).find(coin)->get(probe::for_owner), "");
    game.call(client, "items.pick_up", {coin});
    EXPECT_EQ(checked(game, client).find(coin)->get(probe::for_owner), "mine");
}

TEST(View, GetsOnlyTheElementThatChanged) {
    Game game;
    Client& client = game.guest();
    const Id map = game.map("field");
    const auto note = [&](std::int64_t key, const std::string& text) {
        game.world().run([&](Job& job) { job.entity(map).set(probe::notes, key, text); });
    };
    note(1, "first");
    checked(game, client);
    std::string updates;
    client.on_update([&](View update) { updates += to_json(update); });
    note(2, "second");
    EXPECT_EQ(checked(game, client).map()->get(probe::notes).size(), 2U);
    EXPECT_EQ(updates,
              cat("[10,", map, ",", number_of(client, probe::notes.name), R"(,2,"second"])"));
}

TEST(View, NeverGetsWhatWasUndone) {
    Game game;
    Client& client = game.guest();
    int updates = 0;
    client.on_update([&](View) { ++updates; });
    const auto undone = [&](Job& job) {
        job.entity(self(client)).set(probe::for_all, "never");
        refuse("no", "no");
    };
    EXPECT_EQ(refusal_code([&] { game.world().run(undone); }), "no");
    checked(game, client);
    EXPECT_EQ(updates, 0);
}

TEST(Privacy, ABystandersWholeStreamHoldsNoPrivateValue) {
    Game game;
    Client& owner = game.guest();
    const auto mark = [&](Id id, std::string_view when) {
        game.world().run([&](Job& job) {
            job.entity(id).set(probe::for_server, cat("SERVER ", when));
            job.entity(id).set(probe::for_owner, cat("OWNER ", when));
            job.entity(id).set(probe::for_all, cat(id == self(owner) ? "ALL " : "HELD ", when));
        });
    };
    mark(self(owner), "whole");
    mark(coin_of(owner), "whole");

    RawPeer bystander{game.endpoint()};
    bystander.greet().call(1, "players.guest");
    game.teleport(decode<Id>(bystander.next(Tag::reply).at(3)["critter"]), "field", {2, 2});
    mark(self(owner), "delta");
    mark(coin_of(owner), "delta");
    bystander.call(2, "replication.audit");
    bystander.next(Tag::reply);

    for (const char* shown : {"ALL whole", "ALL delta"}) {
        EXPECT_TRUE(contains(bystander.transcript(), shown)) << shown;
    }
    for (const char* hidden : {"SERVER", "OWNER", "HELD", "maps.seen_by", "players.account"}) {
        EXPECT_FALSE(contains(bystander.transcript(), hidden)) << hidden;
    }
    const client::MirroredEntity& own = *checked(game, owner).self();
    EXPECT_EQ(own.get(probe::for_owner), "OWNER delta");
    EXPECT_EQ(own.get(probe::for_server), "");
}

/// Random changes to two maps and all that is on them.
class Chaos {
public:
    Chaos(Job& job, std::vector<Id> maps, std::uint32_t seed)
        : job_(job), maps_(std::move(maps)), random_(seed) {}

    void change_something() {
        try {
            change(any_entity(), any_entity());
        } catch (const Refusal& impossible) {
            EXPECT_NE(impossible.code(), "");
        }
    }

private:
    std::int32_t below(std::size_t limit) { return static_cast<std::int32_t>(random_() % limit); }
    Cell any_cell() { return {below(30), below(10)}; }
    Entity any_map() { return job_.entity(maps_.at(below(4) == 0 ? 1 : 0)); }

    Entity any_entity() {
        std::vector<Entity> all{job_.entity(maps_[0]), job_.entity(maps_[1])};
        for (std::size_t i = 0; i < all.size(); ++i) {
            std::ranges::copy(all[i].children(), std::back_inserter(all));
        }
        return all.at(random_() % all.size());
    }

    void change(Entity one, Entity other) {
        const std::string text = cat(below(3));
        const int kind = below(14);
        if (kind == 0) one.set(below(2) == 0 ? probe::for_all : probe::for_owner, text);
        if (kind == 1) one.reset(below(2) == 0 ? probe::for_all : probe::for_owner);
        if (kind == 2) one.set(probe::notes, below(2), text);
        if (kind == 3) one.erase(probe::notes, below(2));
        if (kind == 4) one.set(probe::skills, {{below(3), true}});
        if (kind == 5) one.erase(probe::skills, below(3));
        if (kind == 6) job_.call(items::create, below(2) == 0 ? "coin" : "bag", one);
        if (kind == 7) job_.call(items::move, one, other);
        if (kind == 8) job_.call(maps::place, one, any_map(), any_cell());
        if (kind == 9) job_.call(critters::walk, one, any_cell());
        if (kind == 10 && below(4) == 0) job_.call(critters::create, "villager", any_map());
        if (kind == 11 && !one.is(maps::type)) one.move_to(one.holder(), text);
        if (kind == 12 && (one.is(items::type) || one.proto() == "villager")) one.destroy();
        if (kind == 13) one.expect(items::type).move_to(other);
    }

    Job& job_;
    std::vector<Id> maps_;
    std::mt19937 random_;
};

TEST(Mirror, EqualsTheServersViewAfterAnyTransaction) {
    Game game;
    const std::array players{&game.guest({1, 1}), &game.guest({10, 5}), &game.guest({20, 5})};
    const std::vector<Id> maps{game.map("field"), game.map("cave")};
    for (Client* player : players) {
        player->on_update([player](View update) {
            if (wire::tag_of(update) != Tag::set && wire::tag_of(update) != Tag::set_element)
                return;
            EXPECT_NE(player->mirror().find(decode<Id>(update.at(1))), nullptr) << to_json(update);
        });
    }
    for (std::uint32_t seed = 1; seed <= 600 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        game.world().run([&](Job& job) {
            Chaos chaos{job, maps, seed};
            for (std::uint32_t i = 0; i <= seed % 12; ++i) chaos.change_something();
        });
        game.world().advance(Millis{200});
        for (Client* player : players) checked(game, *player);
    }
}

TEST(Mirror, StaysRightThroughASwapOfEveryModule) {
    Game game{{.stored = true}};
    Client& walker = game.guest({0, 0});
    Client& watcher = game.guest({15, 0});
    game.call(walker, "critters.walk", {to_value(Cell{39, 0})});
    const Value modules = game.world().admin("modules.list");
    for (const View module : modules.items()) {
        game.world().reload(module["name"].as_text());
        game.world().advance(Millis{700});
        game.call(walker, "items.drop", {coin_of(walker), 1});
        checked(game, walker);
        checked(game, watcher);
    }
    EXPECT_EQ(game.players(), 2);
}

TEST(Mirror, GetsEditedContentWithoutAsking) {
    Game game;
    Client& one = game.guest({0, 0});
    Client& other = game.guest({15, 0});
    const Resource old_grid = one.mirror().map()->get(maps::grid);
    game.folder().write("open.tmx", map_file(40, 10, 20));
    game.edit_content("probe.for_owner: inherited", "critters.speed: 9, maps.sight: 20");
    game.until([&] {
        const client::MirroredEntity* seen = one.mirror().find(self(other));
        return seen != nullptr && seen->get(critters::speed) == 9 &&
               one.mirror().map()->get(maps::grid) != old_grid;
    });
    EXPECT_EQ(checked(game, one).self()->get(probe::for_owner), "");
    checked(game, other);
}

TEST(Mirror, PassesEveryAuditWhileContentIsEdited) {
    Game game;
    Client& client = game.guest();
    int passed = 0;
    constexpr int rounds = 10;
    constexpr int audits_per_round = 100;
    game.edit_content("inherited", "v0");
    for (int round = 0; round < rounds; ++round) {
        for (int i = 0; i < audits_per_round; ++i) {
            client.compare_view([&](const client::Reply& reply) {
                EXPECT_EQ(to_json(reply.result), "[]");
                ++passed;
            });
        }
        client.flush();
        game.edit_content(cat("v", round), cat("v", round + 1));
    }
    game.until([&] { return passed == rounds * audits_per_round; });
}

TEST(Mirror, CatchesUpWhenReplicationIsLoadedAgain) {
    Game game;
    Client& early = game.guest();
    game.world().admin("modules.unload", {{"name", "replication"}});
    Client& late = game.guest();
    game.world().admin("modules.load", {{"name", "replication"}});
    game.until([&] {
        return late.mirror().self() != nullptr && early.mirror().self() != nullptr &&
               early.mirror().find(self(late)) != nullptr;
    });
    checked(game, early);
    checked(game, late);
}

TEST(Mirror, IsNotSentAgainWithoutCause) {
    Game game;
    Client& client = game.guest();
    int updates = 0;
    client.on_update([&](View) { ++updates; });
    game.world().reload("content");
    game.world().settle();
    checked(game, client);
    EXPECT_EQ(updates, 0);
}

}  // namespace
