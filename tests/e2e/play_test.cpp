#include <csignal>

#include "game.hpp"
#include "gameplay/modules.hpp"
#include "support/paths.hpp"

namespace e2e {
namespace {

TEST(PlayingBots, CraftAndKillWhileGameplayIsSwapped) {
    const strake::testing::TempFolder folder;
    const support::ServerProcess server{support::source_path("config/demo.yaml"), folder / "data"};
    support::Process bots{
        server.command("strake-bot", {"--count", "12", "--seconds", "280", "--play", "--json"})};
    const auto somebody_has = [&](std::string_view proto) {
        return server
            .admin({"scripting.eval", cat("players.viewpoints().some(function (critter) { "
                                          "return items.count(critter, '",
                                          proto, "') > 0; })")})
            .as_bool();
    };
    // Each swap falls in another stage of play.
    for (const std::string_view goal : {"wood", "spear", "pelt"}) {
        ASSERT_TRUE(support::eventually([&] { return !bots.running() || somebody_has(goal); }))
            << "no bot ever had a " << goal;
        const support::Words names(gameplay::modules.begin(), gameplay::modules.end());
        server.admin({"modules.reload", join(names, ",")});
    }
    bots.signal(SIGTERM);
    EXPECT_EQ(bots.wait(), 0) << bots.errors();
    const Value report = support::parse_json(bots.output());
    EXPECT_EQ(report["connected"], 12);
    EXPECT_GT(report["gathered"].as_int(), 0);
    EXPECT_GT(report["crafted"].as_int(), 0);
    EXPECT_GT(report["kills"].as_int(), 0);
    EXPECT_EQ(server.log().find(" error ["), std::string::npos) << server.log();
}

TEST(PlayingBots, SignUpForARoundAndFightItOut) {
    const strake::testing::TempFolder folder;
    const support::ServerProcess server{support::source_path("config/arena.yaml"),
                                        folder / "data",
                                        {"--set", "rounds.mode=sudden_death"}};
    support::Process bots{
        server.command("strake-bot", {"--count", "2", "--seconds", "280", "--play", "--json"})};
    const auto round = [&]() -> Value { return server.admin({"rounds.status"})["round"]; };
    ASSERT_TRUE(support::eventually([&] { return !round()["ends_at"].is_nil(); }));
    // One blow is to be enough.
    server.admin({"scripting.eval",
                  "players.viewpoints().forEach(function (critter) { "
                  "critter['combat.max_health'] = 1; });"
                  "while (rounds.status().round.phase !== 'play') rounds.skip()"});
    ASSERT_TRUE(support::eventually([&] { return !round()["result"].is_nil(); }));
    EXPECT_EQ(round()["result"]["why"], "last_standing");
    bots.signal(SIGTERM);
    EXPECT_EQ(bots.wait(), 0) << bots.errors();
}

}  // namespace
}  // namespace e2e
