#include <csignal>

#include <gtest/gtest.h>

#include <strake/api/critters.hpp>
#include <strake/api/networking.hpp>
#include <strake/yaml.hpp>

#include "online.hpp"
#include "support/paths.hpp"
#include "support/process.hpp"

namespace {
using namespace online;

support::Words bot(support::Words args) {
    args.insert(args.begin(), support::build_path("bin/strake-bot"));
    return args;
}

support::Words endless_bots(const Game& game, int count) {
    return bot(
        {"--data", game.folder() / "data", "--count", cat(count), "--seconds", "9999", "--json"});
}

std::int64_t figure(const std::string& report, std::string_view name) {
    return parse_yaml(report, "report").to_value()[name].as_int();
}

/// Waits until the one bot has walked, which it does only once it has the terrain.
Id walking_bot(Game& game) {
    game.until([&] { return game.players() == 1; });
    const Id critter = decode<Id>(game.world().admin("players.list").at(0)["critter"]);
    game.until([&] {
        return game.world().run(
            [&](Job& job) { return job.entity(critter).get(critters::plan).has_value(); });
    });
    return critter;
}

TEST(Bot, EndsOnASignalWithALastComparison) {
    Game game{{.players = "start_map: field"}};
    game.world().admin("players.set_start",
                       {{"map", game.map("field")}, {"at", to_value(Cell{5, 5})}});
    support::Process bots{endless_bots(game, 5)};
    game.until([&] { return game.players() == 5; });
    bots.signal(SIGTERM);
    ASSERT_EQ(bots.wait(), 0) << bots.errors();
    EXPECT_EQ(figure(bots.output(), "connected"), 5);
    EXPECT_EQ(figure(bots.output(), "others_seen"), 5);
    EXPECT_GE(figure(bots.output(), "comparisons"), 5);
}

TEST(Bot, ReportsAMirrorThatDiffers) {
    Game game;
    support::Process bots{endless_bots(game, 1)};
    const Id critter = walking_bot(game);
    game.world().run([&](Job& job) {
        networking::send(job, std::array{critter},
                         message(wire::Tag::set, {critter, "probe.for_all", "invented"}));
    });
    bots.signal(SIGINT);
    EXPECT_EQ(bots.wait(), 1);
    EXPECT_GE(figure(bots.output(), "view_mismatches"), 1);
    EXPECT_TRUE(contains(bots.errors(), "invented"));
}

TEST(Bot, ReportsAWalkThroughAClosedCell) {
    Game game;
    support::Process bots{endless_bots(game, 1)};
    const Id critter = walking_bot(game);
    game.world().run([&](Job& job) {
        const std::array off_the_map{Cell{0, 0}, Cell{-1, 0}};
        job.entity(critter).set(critters::plan, WalkPlan::along(off_the_map, {}, Millis{100}));
    });
    bots.signal(SIGINT);
    EXPECT_EQ(bots.wait(), 1);
    EXPECT_EQ(figure(bots.output(), "wall_violations"), 1);
}

TEST(Bot, FollowsEditedContentAndTerrain) {
    Game game;
    game.folder().write("open.tmx", map_file(40, 10, 20));
    game.world().reload("content");
    support::Process bots{endless_bots(game, 1)};
    const Id critter = walking_bot(game);
    game.folder().write("open.tmx", map_file(80, 10));
    game.edit_content("probe.for_owner: inherited", "critters.speed: 9");
    // Only with the new terrain does it find anywhere to go from there.
    game.teleport(critter, "field", {70, 5});
    walking_bot(game);
    bots.signal(SIGINT);
    EXPECT_EQ(bots.wait(), 0) << bots.errors();
}

TEST(Bot, CountsDisconnects) {
    Game game;
    support::Process bots{endless_bots(game, 1)};
    walking_bot(game);
    game.stop();
    EXPECT_EQ(bots.wait(), 1);
    EXPECT_EQ(figure(bots.output(), "disconnects"), 1);
    EXPECT_TRUE(contains(bots.errors(), "shutdown"));
}

TEST(Bot, ExitsWithACodeForEachKindOfTrouble) {
    Game game{{.accounts = "guests: false"}};
    const std::string address = game.endpoint().address.text();
    const support::Outcome refused =
        support::run(bot({"--server", address, "--key", to_hex(game.endpoint().key.bytes())}));
    EXPECT_EQ(refused.exit_code, 1);
    EXPECT_TRUE(contains(refused.errors, "no_guests"));

    EXPECT_EQ(support::run(bot({"--help"})).exit_code, 0);
    EXPECT_TRUE(support::run(bot({"--version"})).output.starts_with("strake-bot 0."));
    EXPECT_EQ(support::run(bot({"--count", "0"})).exit_code, 2);
    EXPECT_EQ(support::run(bot({"--server", address})).exit_code, 2);
    EXPECT_EQ(support::run(bot({"--server", address, "--key", "abcd"})).exit_code, 2);
    EXPECT_EQ(support::run(bot({"--data", game.folder() / "absent"})).exit_code, 3);
}

}  // namespace
