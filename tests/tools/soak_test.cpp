#include <filesystem>

#include <gmock/gmock.h>

#include <strake/testing.hpp>

#include "support/paths.hpp"
#include "support/process.hpp"

namespace {
using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;

support::Outcome soak_briefly(const std::string& config) {
    return support::run({"/usr/bin/python3", "-B", support::source_path("tools/soaking/soak.py"),
                         "--minutes", "0.03", "--bots", "4", "--seed", "1", "--config", config},
                        {.environment = {"PYTHONPATH=" + support::source_path("tools/benchmarks"),
                                         "STRAKE_BUILD=" + support::build_path("")}});
}

TEST(Soak, TheDemoPassesAShortOne) {
    const support::Outcome outcome = soak_briefly(support::source_path("config/demo.yaml"));
    EXPECT_EQ(outcome.exit_code, 0) << outcome.output << outcome.errors;
    EXPECT_THAT(outcome.output,
                AllOf(HasSubstr("players  4 played"), ContainsRegex("swaps +[1-9]"),
                      ContainsRegex("backups +[1-9]"), ContainsRegex("\\+ [1-9][0-9]+ made")));
}

TEST(Soak, FindsUnannouncedItemsAFaultAndAPlayerDroppedByASwap) {
    const strake::testing::TempFolder folder;
    std::filesystem::copy(support::source_path("config"), folder / "config",
                          std::filesystem::copy_options::recursive);
    folder.write("config/demo/scripts/planted.js", R"(
        strake.property("items.stack",
                        {of: "item", type: "int", default: 1, audience: "public"});
        strake.on("players.entered", function (character) {
            character.children("item").forEach(function (held) { held["items.stack"] += 1000; });
        });
        strake.on("players.left", function () { null.x; });
        strake.on("scripting.activated", function () {
            strake.list("player").forEach(function (player) {
                if (player.exists) players.kick(player);
            });
        });)");
    const support::Outcome outcome = soak_briefly(folder / "config/demo.yaml");
    EXPECT_EQ(outcome.exit_code, 1);
    for (const char* failure :
         {"FAILED: [0-9]+ coin, but the ledger has", "FAILED: backup [0-9]+ has [0-9]+ coin",
          "FAILED: [0-9]+ jobs faulted", "FAILED: [0-9]+ disconnects"}) {
        EXPECT_THAT(outcome.output, ContainsRegex(failure)) << outcome.errors;
    }
}

}  // namespace
