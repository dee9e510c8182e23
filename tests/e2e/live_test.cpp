// What must hold while the world is being played: swaps, and sudden death.
#include <algorithm>
#include <atomic>
#include <csignal>
#include <future>
#include <set>

#include "game.hpp"
#include "support/paths.hpp"

namespace e2e {
namespace {
using support::eventually;

/// A wanderer may take longer than a silent player stays connected, and keeps the map awake.
bool watches_until(Player& player, const std::function<bool()>& condition) {
    return eventually([&] {
        player.differences();
        return condition();
    });
}

class Crowd : public Demo {
protected:
    /// Swaps every module in turn under playing bots.
    void play_through_swaps() {
        // A bot that takes a warp may drop coins there.
        const Id wilds = id_of(ask("maps.find", {{"proto", "wilds"}}));
        const Id cave = id_of(ask("maps.find", {{"proto", "cave"}}));
        const auto coins_lying = [&] { return coins_of(map) + coins_of(wilds) + coins_of(cave); };
        const std::int64_t coins_at_first = coins_lying() + (bot_count * starting_coins);
        support::Process bots{server->command(
            "strake-bot", {"--count", cat(bot_count), "--seconds", "280", "--json"})};
        ASSERT_TRUE(
            eventually([&] { return !bots.running() || ask("status")["players"] == bot_count; }));
        ASSERT_TRUE(bots.running()) << bots.errors();
        const auto connections = [this] {
            std::string all;
            const Value listed = ask("players.list");
            for (const View row : listed.items()) {
                all += cat(to_json(row["critter"]), " on ", to_json(row["connection"]), "\n");
            }
            return all;
        };
        const Value players = ask("players.list");
        const std::string before = connections();

        ASSERT_NO_FATAL_FAILURE(swap_every_module());
        EXPECT_EQ(connections(), before) << "a connection was replaced";

        bots.signal(SIGTERM);
        EXPECT_EQ(bots.wait(), 0) << bots.errors();
        expect_a_clean_game(support::parse_json(bots.output()));

        ASSERT_TRUE(eventually([&] { return ask("status")["players"] == 0; }));
        std::int64_t coins = coins_lying();
        for (const View player : players.items()) coins += coins_of(id_of(player["critter"]));
        EXPECT_EQ(coins, coins_at_first);
        EXPECT_EQ(server->log().find(" error ["), std::string::npos);
    }

private:
    static constexpr int bot_count = BOT_COUNT;
    static constexpr int starting_coins = 20;

    void swap_every_module() {
        const Value modules = server->admin({"modules.list"});
        std::set<std::string> swapped;
        ASSERT_TRUE(items_change_hands());
        for (const View module : modules.items()) {
            const std::string name{module["name"].as_text()};
            const Value swap = server->admin({"modules.reload", name});
            EXPECT_EQ(swap["generation"].as_int(), module["generation"].as_int() + 1) << name;
            ASSERT_TRUE(items_change_hands()) << "play stopped after swapping " << name;
            swapped.insert(name);
        }
        EXPECT_TRUE(swapped.contains("networking") && swapped.contains("persistence"));
    }

    std::set<Id> things_on_the_map() const {
        const Value found = entity(map);
        std::set<Id> ids;
        for (const View child : found["children"].items()) ids.insert(id_of(child));
        return ids;
    }

    /// Waits until a good many things have been picked up, and as many dropped.
    bool items_change_hands() const {
        std::set<Id> before = things_on_the_map();
        std::int64_t picked_up = 0;
        std::int64_t dropped = 0;
        return eventually([&] {
            std::set<Id> now = things_on_the_map();
            picked_up += std::ranges::count_if(before, [&](Id id) { return !now.contains(id); });
            dropped += std::ranges::count_if(now, [&](Id id) { return !before.contains(id); });
            before = std::move(now);
            return std::min(picked_up, dropped) >= bot_count / 10;
        });
    }

    static void expect_a_clean_game(View report) {
        SCOPED_TRACE(to_json(report));
        EXPECT_EQ(report["connected"].as_int(), bot_count);
        EXPECT_GE(report["comparisons"].as_int(), bot_count);
        EXPECT_GT(report["others_seen"].as_int(), bot_count / 2);
        for (const char* bad : {"disconnects", "view_mismatches", "wall_violations"}) {
            EXPECT_EQ(report[bad].as_int(), 0) << bad;
        }
        for (const char* good : {"walks", "picked_up", "dropped"}) {
            EXPECT_GT(report[good].as_int(), 0) << good;
        }
    }
};

TEST_P(Crowd, PlaysOnWhileEveryModuleIsSwapped) {
    play_through_swaps();
}

class Patch : public Demo {
protected:
    Value cell_of(Id critter) const { return entity(critter)["properties"]["maps.cell"]; }
    bool is_walking(Id critter) const {
        return !entity(critter)["properties"]["critters.plan"].is_nil();
    }
    bool moves(Player& onlooker, Id critter) const {
        const Value start = cell_of(critter);
        return watches_until(onlooker, [&] { return cell_of(critter) != start; });
    }
};

/// The edit reverses who wanders.
TEST_P(Patch, AnEditedAiTakesOverUnderAConnectedPlayer) {
    Player player{server->data()};
    const Id villager = create_critter("villager");
    const Id innkeeper = create_critter("innkeeper");
    const Value counter = cell_of(innkeeper);
    ASSERT_TRUE(moves(player, villager));
    EXPECT_EQ(cell_of(innkeeper), counter);
    const Value before = module_named("ai");

    server->admin({"modules.reload", "ai", support::build_path("tests/e2e/edited_ai.so")});

    EXPECT_NE(module_named("ai")["build_id"].as_text(), before["build_id"].as_text());
    ASSERT_TRUE(watches_until(player, [&] { return !is_walking(villager); }));
    const Value resting_place = cell_of(villager);
    ASSERT_TRUE(moves(player, innkeeper));
    EXPECT_EQ(cell_of(villager), resting_place);
    EXPECT_EQ(player.differences(), "[]");
}

/// Repeats a change, one at a time, until the server has gone.
class Repeater {
public:
    explicit Repeater(std::function<void()> change)
        : loop_(std::async(std::launch::async, [this, change = std::move(change)] {
              for (;; ++acknowledged_) change();
          })) {}

    std::int64_t acknowledged() const { return acknowledged_; }
    bool has_ended() const { return loop_.wait_for(Millis{0}) == std::future_status::ready; }
    /// The change that was under way may have been stored too.
    void expect_stored(std::int64_t stored) {
        EXPECT_THROW(loop_.get(), Refusal);
        EXPECT_GE(stored, acknowledged());
        EXPECT_LE(stored, acknowledged() + 1);
    }
    void wait() const { loop_.wait(); }

private:
    std::atomic<std::int64_t> acknowledged_ = 0;
    std::future<void> loop_;
};

class Crash : public Demo {
protected:
    void kill_amid_changes(Player& player, std::int64_t changes) {
        const Id treasurer = create_critter("villager");
        const Value purse = ask(
            "items.create", {{"proto", "coin"}, {"holder", player.critter()}, {"count", 100'000}});
        const std::int64_t carried = coins_of(player.critter());
        const std::int64_t lying = coins_of(map);

        Repeater minting{[&] { ask("items.create", {{"proto", "coin"}, {"holder", treasurer}}); }};
        Repeater dropping{[&] { player.call("items.drop", {purse, 1}); }};
        const Repeater swapping{[&] { ask("modules.reload", {{"name", "persistence"}}); }};
        const auto is_due = [&](const Repeater& repeater, std::int64_t count) {
            return repeater.has_ended() || repeater.acknowledged() >= count;
        };
        EXPECT_TRUE(eventually([&] {
            return is_due(minting, changes) && is_due(dropping, changes) && is_due(swapping, 1);
        }));
        EXPECT_FALSE(minting.has_ended() || dropping.has_ended() || swapping.has_ended());
        server->kill();
        minting.wait();
        dropping.wait();
        swapping.wait();

        start();
        minting.expect_stored(coins_of(treasurer));
        const std::int64_t dropped = carried - coins_of(player.critter());
        dropping.expect_stored(dropped);
        EXPECT_EQ(coins_of(map), lying + dropped);
    }
};

TEST_P(Crash, EveryAcknowledgedChangeSurvivesAKill) {
    std::optional<Player> player{std::in_place, server->data()};
    const Value token = player->token();
    const Id character = player->critter();
    for (const std::int64_t changes : {3, 17, 40}) {
        kill_amid_changes(*player, changes);
        player.emplace(server->data(), token);
        EXPECT_EQ(player->critter(), character);
        EXPECT_EQ(player->differences(), "[]");
    }
}

TEST_P(Crash, TheWorldIsRestoredNotGeneratedAgainAndComesBackToLife) {
    const Id villager = create_critter("villager");
    const Value maps_before = ask("entities.list", {{"type", "map"}});
    const Value children = entity(map)["children"];
    server->kill();
    start();
    EXPECT_EQ(ask("entities.list", {{"type", "map"}}), maps_before);
    EXPECT_EQ(entity(map)["children"], children);
    const Value restored = entity(villager);
    // A map sleeps until somebody is on it.
    Player visitor{server->data()};
    EXPECT_TRUE(watches_until(visitor, [&] {
        return entity(villager)["properties"]["maps.cell"] != restored["properties"]["maps.cell"];
    }));
}

INSTANTIATE_TEST_SUITE_P(On, Crowd, Demo::maps(), Demo::name_of);
INSTANTIATE_TEST_SUITE_P(On, Patch, Demo::maps(), Demo::name_of);
INSTANTIATE_TEST_SUITE_P(On, Crash, Demo::maps(), Demo::name_of);

}  // namespace
}  // namespace e2e
