// Imported games on a real server, with real bots.
#include <csignal>
#include <filesystem>

#include <gmock/gmock.h>

#include <strake/yaml.hpp>

#include "importing.hpp"
#include "support/paths.hpp"

namespace strake::importer {
namespace {

std::string argument(View id) {
    return cat(id.as_int());
}

std::int64_t held_below(const support::ServerProcess& server, View holder,
                        const std::string& proto) {
    return server.admin({"items.count", argument(holder), proto}).as_int();
}

/// Lets bots play until one is seen on a second cell.
void expect_bots_to_walk(const support::ServerProcess& server) {
    support::Process bots{
        server.command("strake-bot", {"--count", "3", "--seconds", "280", "--json"})};
    std::map<std::int64_t, std::string> first_cells;
    bool moved = false;
    const auto someone_moved = [&] {
        const Value players = server.admin({"players.list"});
        for (const View player : players.items()) {
            const View id = player["critter"];
            if (id.is_nil()) continue;
            const Value critter = server.admin({"entities.get", argument(id)});
            const std::string cell = to_json(critter["properties"]["maps.cell"]);
            if (first_cells.try_emplace(id.as_int(), cell).first->second != cell) moved = true;
        }
        return !bots.running() || (moved && first_cells.size() == 3);
    };
    EXPECT_TRUE(support::eventually(someone_moved));
    bots.signal(SIGINT);
    ASSERT_EQ(bots.wait(), 0) << bots.errors();
    const Value report = support::parse_json(bots.output());
    EXPECT_EQ(report["connected"].as_int(), 3);
    EXPECT_EQ(report["disconnects"].as_int(), 0);
    EXPECT_EQ(report["view_mismatches"].as_int(), 0);
}

void expect_strict_check_to_pass(const std::string& config) {
    const support::Outcome checked =
        support::run(support::program("strake", {"check", config, "--strict"}));
    EXPECT_EQ(checked.exit_code, 0) << checked.output << checked.errors;
}

TEST_F(Import, ASmallGameIsServedWithItsCrittersAndItems) {
    ASSERT_EQ(import().exit_code, 0);
    expect_strict_check_to_pass(folder / "out/server.yaml");
    const support::ServerProcess server{folder / "out/server.yaml", folder / "data"};
    const Value farm = server.admin({"maps.find", "farm"});
    EXPECT_EQ(server.admin({"maps.info", argument(farm)})["blocked"].as_int(), 18 + 2 + 3);
    const Value goats = server.admin({"maps.near", argument(farm), "[11,10]", "0"});
    const Value goat = server.admin({"entities.get", argument(goats.at(0))});
    EXPECT_EQ(goat["properties"]["fo.Mood"].as_real(), 2.5);
    EXPECT_EQ(goat["properties"]["critters.facing"].as_int(), 240);
    EXPECT_EQ(held_below(server, goats.at(0), "pebble"), 3);
    const Value chests = server.admin({"maps.near", argument(farm), "[12,12]", "0"});
    EXPECT_EQ(held_below(server, chests.at(0), "pebble"), 9);
    const auto is_fixed = [&](View item) {
        return server.admin({"content.get", argument(item), "items.fixed"}).as_bool();
    };
    EXPECT_TRUE(is_fixed(chests.at(0)));
    EXPECT_FALSE(is_fixed(goat["children"].at(0)));
    expect_bots_to_walk(server);
}

TEST_F(Import, ThePublishedMapsAreServedAndBotsWalkOnEach) {
    const std::string root = support::shared_data("fonline-tla");
    if (root.empty()) GTEST_SKIP() << "no shared data";
    ASSERT_EQ(import(root).exit_code, 0);
    expect_strict_check_to_pass(folder / "out/server.yaml");
    const Value all = read_yaml(root + "/expected.json").to_value();
    for (const auto [file, expected] : all.entries()) {
        SCOPED_TRACE(file.as_text());
        const std::string name = std::filesystem::path{file.as_text()}.stem();
        const support::ServerProcess server{
            folder / "out/server.yaml", folder / name, {"--set", "players.start_map=" + name}};
        const Value id = server.admin({"maps.find", name});
        const Value info = server.admin({"maps.info", argument(id)});
        EXPECT_EQ(info["geometry"].as_text(), "hex_x_even");
        EXPECT_EQ(info["width"].as_int(), expected["width"].as_int());
        EXPECT_EQ(info["height"].as_int(), expected["height"].as_int());
        EXPECT_EQ(info["blocked"].as_int(), expected["move_blocked_static"].as_int());
        expect_bots_to_walk(server);
        EXPECT_THAT(server.log(), ::testing::Not(::testing::ContainsRegex("inert|ignored")));
    }
}

}  // namespace
}  // namespace strake::importer
