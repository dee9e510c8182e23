// The console with a whole game behind it, started from the production config.
#include "echo_server.hpp"
#include "pseudo_terminal.hpp"
#include "support/paths.hpp"

namespace console_tests {
namespace {
using namespace support;
using ::testing::AllOf;
using ::testing::HasSubstr;

TEST(Production, StartsAndIsOperatedFromTheConsole) {
    const strake::testing::TempFolder folder;
    const ServerProcess server{source_path("config/production.yaml"),
                               folder / "data",
                               {"--set", "networking.address=127.0.0.1", "--set",
                                "persistence.backup_folder=" + folder / "backups"}};
    EXPECT_EQ(server.admin({"status"})["warnings"].size(), 0U);
    EXPECT_EQ(parse_json(server.log().substr(0, server.log().find('\n')))["level"], "info");
    EXPECT_THAT(server.strakectl({"map", "village"}).output,
                AllOf(HasSubstr("square"), HasSubstr("v villager")));
    EXPECT_THAT(server.strakectl({"map", "cave"}).output,
                AllOf(HasSubstr("hex_"), HasSubstr("# wall")));

    PseudoTerminal terminal{server.command("strakectl", {}), folder / "state"};
    ASSERT_TRUE(terminal.answers("maps.create vill\t", "age "));
    terminal.type(
        "\x15"
        "critters.create vill\t");
    ASSERT_TRUE(terminal.shows("r "));
    terminal.type(
        "\x15"
        "modules.reload ai,crit\tdry\tt\t\r");
    ASSERT_TRUE(terminal.shows("generation"));
    ASSERT_TRUE(terminal.answers("map vill\t0,0 4 4 --follow\r", "showing 0,0 to 3,3"));
    terminal.type("\x1b[C");
    ASSERT_TRUE(terminal.shows("showing 2,0 to 5,3"));
    terminal.type("q");
    ASSERT_TRUE(terminal.answers("quit\r", "\n"));
    EXPECT_EQ(terminal.process().wait(), 0);
    EXPECT_THAT(strake::read_file(folder / "state/strake/history", 1000),
                HasSubstr("modules.reload ai,critters dry_run=true"));
}

}  // namespace
}  // namespace console_tests
