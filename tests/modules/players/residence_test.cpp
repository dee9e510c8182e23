// Characters, and whole places, that are in memory only while they are needed.
#include <filesystem>
#include <future>

#include <strake/api/characters.hpp>
#include <strake/api/critters.hpp>
#include <strake/api/maps.hpp>

#include "match.hpp"
#include "support/paths.hpp"

namespace online {
namespace {

/// Its guest has stood at 3,4 on `cave`, and has logged out.
class Offline : public ::testing::Test {
protected:
    Offline() {
        Client& client = game.join();
        login = login_of(client);
        own = self(client);
        game.teleport(own, "cave", {3, 4});
        log_out(client);
    }

    void log_out(Client& client) {
        game.await([&](Client::OnReply done) { client.log_out(std::move(done)); });
        game.world().settle();
    }
    Client& start_login() {
        Client& client = game.connect();
        client.call("players.guest", {to_value(login.token)});
        return client;
    }
    Client& log_in() {
        Client& client = start_login();
        game.until_ready(client);
        return client;
    }
    /// Runs `meanwhile` in the very job that starts the load, so that it cannot be too late.
    Client& log_in_and(const std::function<void(Job&, Entity player)>& meanwhile) {
        game.set_mood("holds character_locked");
        Client& client = game.connect();
        const Value held = game.call(client, "players.guest", {to_value(login.token)});
        game.set_mood("");
        game.world().run([&](Job& job) {
            const Entity player = job.entity(decode<Id>(held["player"]));
            job.call(players::proceed, player);
            meanwhile(job, player);
        });
        return client;
    }
    void follow_loading() {
        game.world().run([](Job& job) { job.world().set(referee::follows_loading, true); });
        game.heard();
    }
    void erase(Id id) { game.world().admin("players.delete", {{"character", id}}); }
    void until_it_is(std::string_view residence) {
        game.until([&] { return game.where(own) == residence; });
    }

    Match game{{.stored = true}};
    players::Login login;
    Id own = 0;
};

TEST(Deleting, ARepeatedRequestAlsoWaitsForTheDisk) {
    Match game{
        {.more = cat("  persistence: {switch: fault, file: '",
                     support::build_path("tests/modules/persistence/faulty_disk.so"), "'}\n")}};
    const Id own = self(game.join());
    game.world().admin("journal.flush");
    const std::string fault = game.folder().write("fault", "append");
    game.world().run([&](Job& job) { job.entity(own).destroy(); });
    auto again = std::async(std::launch::async, [&] {
        game.world().admin("players.delete", {{"character", own}});
        return std::filesystem::exists(fault);
    });
    game.until([&] { return game.world().admin("status")["storage_failures"].as_int() >= 4; });
    std::filesystem::remove(fault);
    EXPECT_FALSE(again.get()) << "it was acknowledged while the disk was failing";
}

TEST_F(Offline, ACharacterIsOnDiskUntilItsLogin) {
    EXPECT_EQ(game.where(own), "on_disk");
    game.restart();
    EXPECT_EQ(game.where(own), "on_disk");
    Client& client = log_in();
    game.expect_at(client, "cave", {3, 4});
    EXPECT_EQ(self(client), own);
    EXPECT_EQ(game.coins(own), 20);
}

TEST_F(Offline, ACharactersEventsComeInOrder) {
    follow_loading();
    Client& client = log_in();
    EXPECT_THAT(game.heard(),
                ElementsAre("critters.pre_load player nowhere", "items.restored coin",
                            "maps.entered player", "init again player", "critters.loaded player",
                            "logging_in login", "entered", cat("switched none ", own), "ready"));
    log_out(client);
    EXPECT_THAT(game.heard(),
                ElementsAre("capturing at [3, 4] holding 1", cat("switched ", own, " none"), "left",
                            "logged_out logged_out", "critters.unloading player nowhere"));
}

TEST_F(Offline, AStartRaisesEveryPreLoadBeforeAnyInit) {
    follow_loading();
    game.villager("cave", {1, 1});
    EXPECT_THAT(game.heard(), ElementsAre("maps.entered villager", "init new villager"));
    game.restart();
    EXPECT_THAT(game.heard(),
                ElementsAre("critters.pre_load villager", "maps.map_restored field nowhere",
                            "maps.map_restored cave nowhere", "init again villager",
                            "critters.loaded villager"));
}

TEST_F(Offline, AFailedLoadEndsTheLoginPlainlyAndKeepsTheRecord) {
    for (const char* mood : {"pre_load faults", "pre_load refuses", "pre_load moves"}) {
        game.set_mood(mood);
        EXPECT_EQ(game.cause_of_end(start_login()), "load_failed") << mood;
        EXPECT_EQ(game.where(own), "on_disk");
    }
    EXPECT_TRUE(contains(game.world().log(), "cannot be moved during its pre-load"));
    game.set_mood("pre_load repairs");
    EXPECT_EQ(log_in().mirror().self()->get(critters::name), "Mended");
    EXPECT_EQ(game.coins(own), 20);
}

TEST_F(Offline, ACharacterThatAHookDropsIsReplacedAtTheLoginAfter) {
    game.set_mood("pre_load drops");
    EXPECT_EQ(game.cause_of_end(start_login()), "character_gone");
    EXPECT_EQ(game.where(own), "absent");
    EXPECT_NE(self(log_in()), own);
}

TEST_F(Offline, ALoginThatEndsWhileItLoadsLeavesTheCharacterOnDisk) {
    follow_loading();
    Client& client = log_in_and([](Job& job, Entity player) { job.call(players::kick, player); });
    EXPECT_EQ(game.cause_of_end(client), "kicked");
    until_it_is("on_disk");
    const auto heard = game.heard();
    EXPECT_THAT(heard, Contains("critters.unloading player nowhere"));
    EXPECT_THAT(heard, ::testing::Not(Contains("entered")));
    game.expect_at(log_in(), "cave", {3, 4});
}

TEST_F(Offline, ABanWhileItLoadsKeepsItOut) {
    Client& client = log_in_and([&](Job& job, Entity /*player*/) {
        const std::array<strake_value, 3> args{View{login.name}.raw(), View{"cheating"}.raw(),
                                               View{}.raw()};
        job.call("accounts.ban", args);
    });
    EXPECT_EQ(game.cause_of_end(client), "banned");
    until_it_is("on_disk");
}

TEST_F(Offline, OfLoginsThatRaceOneGetsTheCharacter) {
    std::vector<Client*> rivals(6);
    for (Client*& rival : rivals) rival = &start_login();
    const auto ousted = [](const Client* one) { return one->failure().has_value(); };
    game.until([&] { return std::ranges::count_if(rivals, ousted) == 5; });
    Client& winner = **std::ranges::find_if_not(rivals, ousted);
    game.until_ready(winner);
    game.expect_at(winner, "cave", {3, 4});
    EXPECT_EQ(self(winner), own);
    EXPECT_EQ(std::ranges::count(game.heard(), "entered"), 2);
}

TEST_F(Offline, DeletingACharacterIsIdempotentLoadedOrNot) {
    const auto items = [&] { return game.world().admin("entities.list", {{"type", "item"}}); };
    erase(own);
    erase(own);
    game.restart();
    EXPECT_EQ(game.where(own), "absent");

    Client& client = log_in();
    const Id second = self(client);
    erase(own);
    EXPECT_EQ(game.coins(second), 20);
    erase(second);
    EXPECT_EQ(game.cause_of_end(client), "character_gone");
    EXPECT_EQ(items().size(), 0U);
}

TEST_F(Offline, AModuleMayDeleteACharacterWhileItLoads) {
    Client& client = log_in_and([&](Job& job, Entity) { job.call(players::erase, own); });
    EXPECT_EQ(game.cause_of_end(client), "character_gone");
    until_it_is("absent");
}

TEST_F(Offline, NothingElseIsDeletedAsACharacter) {
    const Id npc = game.villager("cave", {1, 1});
    EXPECT_EQ(refusal_code([&] { erase(npc); }), "not_character");
    game.world().admin("storage.unload", {{"entity", npc}});
    EXPECT_EQ(refusal_code([&] { erase(npc); }), "not_character");
    EXPECT_EQ(game.where(npc), "on_disk");
}

TEST_F(Offline, WithItsMapUnloadedItGoesToTheStartOrIsToldThatThereIsNone) {
    const Id field = game.map("field");
    game.world().admin("storage.unload", {{"entity", game.map("cave")}});
    game.world().admin("storage.unload", {{"entity", field}});
    EXPECT_EQ(game.refusal_of("players.guest"), "no_start_map");
    EXPECT_EQ(game.cause_of_end(start_login()), "no_start_map");
    until_it_is("on_disk");
    game.world().admin("storage.load", {{"id", field}});
    EXPECT_EQ(log_in().mirror().map()->id, field);
}

TEST_F(Offline, OneThatWasStoredInAGroupRejoinsIt) {
    const Id npc = game.villager("cave", {1, 1});
    const Value group = game.world().admin("critters.travel", {{"critter", npc}});
    game.world().admin("storage.load", {{"id", own}});
    game.world().admin("critters.travel", {{"critter", own}, {"group", group}});
    game.restart();
    EXPECT_EQ(game.where(own), "on_disk");
    log_in();
    EXPECT_EQ(game.holder_of(own), decode<Id>(group));
}

TEST_F(Offline, ALocationComesBackWholeAndItsWalksGoOn) {
    auto& world = game.world();
    const Value location = world.admin("maps.create_location");
    const Value map = world.admin("maps.create", {{"source", "cave"}, {"location", location}});
    const Value npc = world.admin(
        "critters.create", {{"proto", "villager"}, {"map", map}, {"at", to_value(Cell{0, 0})}});
    world.admin("items.create", {{"proto", "coin"}, {"holder", npc}, {"count", 7}});
    world.admin("critters.walk", {{"critter", npc}, {"to", to_value(Cell{30, 0})}});
    world.advance(Millis{1000});
    const auto column = [&] {
        return world.run([&](Job& job) {
            return job.entity(decode<Id>(npc)).get(maps::cell).value_or(Cell{}).x;
        });
    };
    const std::int32_t before = column();
    follow_loading();
    world.admin("storage.unload", {{"entity", location}});
    world.admin("storage.load", {{"id", location}});
    EXPECT_THAT(
        game.heard(),
        ElementsAre("critters.unloading villager", "critters.pre_load villager",
                    "maps.location_restored  nowhere", "maps.map_restored cave",
                    "init again villager", "critters.loaded villager", "items.restored coin"));
    EXPECT_EQ(column(), before);
    world.advance(Millis{10'000});
    EXPECT_EQ(column(), 30);
    EXPECT_EQ(game.coins(decode<Id>(npc)), 7);
}

}  // namespace
}  // namespace online
