// Gameplay through `kill -9`.
#include <strake/testing/game.hpp>

#include "game.hpp"

namespace e2e {
namespace {

constexpr std::string_view foundry_config = R"(
modules:
  content: {paths: [foundry.yaml]}
  maps: {generate: [hall], fallback: hall}
  critters:
  items:
  actions:
  crafting:
  rounds: {mode: shift}
  persistence:
  networking:
  accounts: {guests: true}
  players: {start_map: hall, start_items: {coin: 20}}
  replication:
)";

constexpr std::string_view foundry_content = R"(
shift:
  type: rounds.mode
  rounds.arenas: [works]
  rounds.teams: [red]
  rounds.min_players: 1
  rounds.lobby_time: 0
  rounds.rejoin_time: 3600000
  rounds.kit: {ore: 1000000}
hall: {type: map, maps.grid: yard.map}
works: {inherits: hall}
player: {type: critter}
coin: {type: item, items.stackable: true}
ore: {inherits: coin}
bar: {inherits: coin}
smelt: {type: crafting.recipe, crafting.inputs: {ore: 2}, crafting.outputs: {bar: 1}, crafting.time: 2}
anneal: {inherits: smelt, crafting.time: 3600000}
)";

class Foundry : public ::testing::Test {
protected:
    Foundry() {
        folder.write("yard.map", "type octile\nheight 2\nwidth 2\nmap\n..\n..\n");
        folder.write("foundry.yaml", foundry_content);
        start();
        token_ = ada->token();
    }

    Value status() const { return server->admin({"rounds.status"}); }
    std::int64_t count(std::string_view proto) const {
        return server->admin({"items.count", cat(ada->critter()), std::string{proto}}).as_int();
    }
    Value place() const { return server->admin({"entities.get", cat(ada->critter())})["holder"]; }

    /// Returns once it has been acknowledged, and so all before it is on disk.
    void order(std::string_view recipe) {
        ASSERT_TRUE(support::eventually([&] {
            return strake::testing::refusal_code([&] { ada->call("crafting.craft", {recipe}); })
                .empty();
        }));
    }

    void crash() {
        server->kill();
        start();
    }

    /// Before the server, which must end first.
    strake::testing::TempFolder folder;
    std::optional<support::ServerProcess> server;
    std::optional<Player> ada;

private:
    void start() {
        server.emplace(folder.write("server.yaml", foundry_config), folder / "data");
        ada.emplace(folder / "data", token_);
    }

    Value token_;
};

TEST_F(Foundry, KeepsItsRoundAndEveryOreThroughKillsAmidCrafting) {
    const Value hall = place();
    ada->call("rounds.ready");
    ASSERT_TRUE(support::eventually([&] { return status()["round"]["phase"] == "play"; }));
    server->admin({"rounds.score", "red", "3"});
    const Value playing = status();

    // The last order of `smelt` ends at about the time of the kill, and that of `anneal` never.
    for (const std::string_view last : {"smelt", "anneal", "smelt"}) {
        const std::int64_t sure = count("bar") + 5;
        for (int i = 0; i < 5; ++i) order("smelt");
        order(last);
        crash();
        const std::int64_t bars = count("bar");
        EXPECT_TRUE(bars == sure || (last == "smelt" && bars == sure + 1)) << bars << " " << sure;
        ASSERT_EQ(count("ore") + (2 * bars), 1'000'000);
        EXPECT_EQ(count("coin"), 0);
        EXPECT_EQ(status(), playing);
        EXPECT_EQ(place(), playing["round"]["arena"]);
    }

    server->admin({"rounds.end", "red"});
    server->admin({"rounds.skip"});
    crash();
    EXPECT_EQ(status()["round"]["number"], 2);
    EXPECT_EQ(place(), hall);
    EXPECT_EQ(count("coin"), 20);
    EXPECT_EQ(count("ore") + count("bar"), 0);
    EXPECT_EQ(server->log().find(" error ["), std::string::npos) << server->log();
}

}  // namespace
}  // namespace e2e
