#include <gtest/gtest.h>

#include <strake/api/critters.hpp>
#include <strake/api/items.hpp>
#include <strake/api/maps.hpp>
#include <strake/api/replication.hpp>
#include <strake/msgpack.hpp>

#include "views.hpp"

namespace {
using namespace online;

std::int64_t number_of(const Client& client, const Name& property) {
    return client.mirror().properties().entries().at(std::string{property.view()}).number;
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

TEST(View, GetsAPositionInAtMostEightBytes) {
    Game game;
    Client& client = game.guest();
    std::vector<std::size_t> sizes;
    client.on_update([&](View update) { sizes.push_back(pack(update).size()); });
    game.world().run([&](Job& job) { job.entity(self(client)).set(maps::position, Cell{39, 9}); });
    EXPECT_EQ(checked(game, client).self()->get(maps::position), (Cell{39, 9}));
    ASSERT_EQ(sizes.size(), 1U);
    EXPECT_LE(sizes[0], 8U);
}

TEST(View, ReportsAPickUpAsOneMove) {
    Game game;
    Client& client = game.guest();
    const Id coin = coin_of(client);
    game.call(client, "items.drop", {coin});
    Diary diary{game, client};
    game.call(client, "items.pick_up", {coin});
    EXPECT_EQ(diary.about(coin), "moved, changed maps.position");
}

TEST(View, ShowsWhatIsInAPublicSlotToOnlookers) {
    Game game;
    Client& owner = game.guest();
    Client& other = game.guest({2, 2});
    const Id coin = coin_of(owner);
    const auto in_slot = [&](const Name& slot, Audience audience) {
        game.world().run([&](Job& job) {
            job.entity(self(owner)).set(items::slots, "hand", audience);
            job.entity(coin).move_to(job.entity(self(owner)), slot);
            job.entity(coin).set(probe::for_owner, "mine");
        });
        return std::pair{checked(game, owner).find(coin) != nullptr,
                         checked(game, other).find(coin) != nullptr};
    };
    EXPECT_EQ(in_slot("", Audience::public_), std::pair(true, false));
    ASSERT_EQ(in_slot("hand", Audience::public_), std::pair(true, true));
    EXPECT_EQ(other.mirror().find(coin)->slot, "hand");
    EXPECT_EQ(other.mirror().find(coin)->get(probe::for_owner), "");
    EXPECT_EQ(in_slot("hand", Audience::owner), std::pair(true, false));
    EXPECT_EQ(in_slot("hand", Audience::server), std::pair(false, false));
    EXPECT_EQ(in_slot("hand", Audience::public_), std::pair(true, true));
    EXPECT_EQ(in_slot("", Audience::public_), std::pair(true, false));
}

TEST(View, KnowsALesserModeBeforeItsTargetAppears) {
    Game game;
    Client& client = game.guest();
    std::vector<maps::Visibility> seen;
    client.on_event([&](const client::ViewEvent& event) {
        if (event.entity->proto == "villager" && event.kind != client::ViewEvent::Kind::changed) {
            seen.push_back(client.mirror().visibility(event.id));
        }
    });
    const auto look = [&](Id sneak, std::string_view mode) {
        game.world().run([&](Job& job) {
            job.entity(sneak).set(maps::concealed, true);
            job.entity(sneak).set(probe::seen_as, decode<maps::Visibility>(mode));
            job.call(maps::place, job.entity(sneak), job.entity(client.mirror().map()->id),
                     Cell{3, 3});
        });
        checked(game, client);
    };
    const Id sneak = decode<Id>(
        game.world().admin("critters.create", {{"proto", "villager"}, {"map", game.map("cave")}}));
    for (const char* mode : {"none", "sensed", "outline", "full", "none"}) look(sneak, mode);
    using enum maps::Visibility;
    EXPECT_EQ(seen, (std::vector{sensed, outline, full, none}));
}

TEST(Event, ReachesThoseWhoSeeTheEntityAfterItsCommit) {
    Game game;
    Client& actor = game.guest({0, 0});
    Client& near = game.guest({2, 0});
    Client& far = game.guest({39, 0});
    std::array diaries{Diary{game, actor}, Diary{game, near}, Diary{game, far}};
    const auto show = [&](Id id, std::string_view event) {
        game.world().run([&](Job& job) {
            job.call(replication::show, job.entity(id), event, View{7});
            job.entity(id).set(probe::for_all, std::string{event});
        });
    };
    show(self(actor), "wave");
    show(coin_of(actor), "clink");
    show(STRAKE_WORLD_ID, "dawn");
    EXPECT_EQ(diaries[0].about(coin_of(actor)), "changed probe.for_all, happened clink 7");
    EXPECT_EQ(diaries[1].about(coin_of(actor)), "");
    EXPECT_EQ(diaries[1].about(self(actor)), "changed probe.for_all, happened wave 7");
    EXPECT_EQ(diaries[2].all(), "changed probe.for_all, happened dawn 7");
}

TEST(Event, IsNotSentIfUndoneOrUnreadable) {
    Game game;
    Client& client = game.guest();
    Diary diary{game, client};
    const auto refusal_of = [&](View data) {
        return refusal_code([&] {
            game.world().run([&](Job& job) {
                job.call(replication::show, job.entity(self(client)), "shout", data);
                refuse("undone", "it never happened");
            });
        });
    };
    EXPECT_EQ(refusal_of("fine"), "undone");
    EXPECT_EQ(refusal_of("\xff"), "malformed");
    EXPECT_EQ(refusal_of(std::string(replication::max_event_bytes, 'a')), "too_large");
    EXPECT_EQ(diary.all(), "");
}

TEST(Swap, BringsAnAddedPropertyWithItsTypeAndDefault) {
    Game game;
    Client& client = game.guest();
    const std::int64_t old_number = number_of(client, probe::for_all.name);
    Diary diary{game, client};
    game.edit_content("field:", R"(content.properties:
  added.level: {type: int, default: 3, audience: public}
  added.secret: {type: int}
field:)");
    game.world().settle();
    EXPECT_EQ(diary.all(), "reset");
    EXPECT_EQ(client.mirror().properties().entries().at("added.level").type, "int");
    EXPECT_FALSE(client.mirror().properties().entries().contains("added.secret"));
    EXPECT_EQ(client.mirror().self()->get("added.level"), View{3});
    EXPECT_EQ(number_of(client, probe::for_all.name), old_number);

    game.world().run([&](Job& job) { job.entity(self(client)).set("added.level", 4); });
    EXPECT_EQ(checked(game, client).self()->get("added.level"), View{4});

    game.edit_content("audience: public", "audience: server");
    EXPECT_TRUE(checked(game, client).self()->get("added.level").is_nil());
    EXPECT_FALSE(client.mirror().properties().entries().contains("added.level"));
}

TEST(Swap, OfReplicationShowsNoFlicker) {
    Game game;
    Client& client = game.guest();
    game.guest({2, 2});
    Diary diary{game, client};
    game.world().reload("replication");
    EXPECT_EQ(diary.all(), "reset");
}

TEST(Swap, OfEveryModuleKeepsTheMirrorRight) {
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

TEST(Swap, OfContentReachesClientsUnasked) {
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

TEST(Swap, OfContentFailsNoAudit) {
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

TEST(Swap, ByUnloadAndLoadLetsMirrorsCatchUp) {
    Game game;
    Client& early = game.guest();
    game.world().admin("modules.unload", {{"name", "replication"}});
    Client& late = game.connect();
    game.teleport(decode<Id>(game.call(late, "players.guest")["critter"]), "field", {1, 1});
    game.world().admin("modules.load", {{"name", "replication"}});
    game.until([&] {
        return late.gate() == players::Gate::ready && early.mirror().self() != nullptr &&
               early.mirror().find(self(late)) != nullptr;
    });
    checked(game, early);
    checked(game, late);
}

TEST(Swap, ThatChangesNothingSendsNothing) {
    Game game;
    Client& client = game.guest();
    int updates = 0;
    client.on_update([&](View) { ++updates; });
    game.world().reload("content");
    game.world().settle();
    checked(game, client);
    EXPECT_EQ(updates, 0);
}

TEST(View, FollowsWhoJoinsAndLeavesACrowdOfOnlookers) {
    Game game;
    Client& star = game.guest({1, 1});
    Client& fan = game.guest({39, 0});
    expect_orderly_stream(fan);
    game.world().run([&](Job& job) {
        const Entity field = job.entity(self(star)).holder().value();
        for (int made = 0; made < 105; ++made) {
            const Entity extra = job.call(critters::create, "player", field, Cell{1, 1});
            job.call(maps::watch, extra, true);
        }
        EXPECT_EQ(job.entity(self(star)).get(maps::seen_by.name).size(), 105U);
    });
    const auto shown_after = [&](const std::string& text) {
        game.world().run([&](Job& job) { job.entity(self(star)).set(probe::for_all, text); });
        EXPECT_EQ(checked(game, star).find(self(star))->get(probe::for_all), text);
        const client::MirroredEntity* seen = checked(game, fan).find(self(star));
        return seen != nullptr && seen->get(probe::for_all) == text;
    };
    EXPECT_FALSE(shown_after("too far"));
    game.teleport(self(fan), "field", {2, 2});
    EXPECT_TRUE(shown_after("near"));
    EXPECT_TRUE(shown_after("still near"));
    game.teleport(self(fan), "field", {39, 0});
    EXPECT_FALSE(shown_after("gone again"));
}

}  // namespace
