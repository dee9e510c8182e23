// A game's tests use its real config, perhaps on the machine that serves it.
#include <filesystem>

#include <gmock/gmock.h>

#include <strake/testing/game.hpp>

namespace {
using strake::Millis;
using strake::testing::Game;
using strake::testing::TempFolder;
namespace fs = std::filesystem;

TEST(Confinement, AWorldLeavesTheConfigsFoldersAndAddressesAlone) {
    const TempFolder folder;
    const std::string config = folder.write("server.yaml", R"(
data: real_data
log_file: real.log
admin_listen: 127.0.0.2:7401
admin_keys: only_on_the_server.yaml
modules:
  persistence: {backup_seconds: 60, backup_folder: real_backups, restore: only_on_the_server}
  metrics: {address: 127.0.0.2, health_file: real_health.json}
  networking: {address: 127.0.0.2, plain_address: 127.0.0.2, plain_port: 7451}
)");
    {
        const Game game{{.config = config, .fake_network = false}};
        EXPECT_THAT(game.log(), ::testing::Not(::testing::HasSubstr("127.0.0.2")));
    }
    {
        Game game{{.config = config}};
        game.advance(Millis{60'000});
        EXPECT_THAT(game.log(), ::testing::HasSubstr("wrote a scheduled backup"));
    }
    EXPECT_EQ(std::distance(fs::directory_iterator{folder.path()}, {}), 1);

    Game game{{.config = config, .set = {"persistence.backup_folder=asked_for"}}};
    game.advance(Millis{60'000});
    EXPECT_TRUE(fs::exists(folder / "asked_for"));
}

TEST(Confinement, TimeOnlyMovesForwardAndWithinTheClocksRange) {
    const TempFolder folder;
    Game game{{.config = folder.write("server.yaml", "modules: {}")}};
    EXPECT_REFUSED(game.advance(Millis{-1}), "bad_argument");
    EXPECT_REFUSED(game.advance(Millis::max()), "bad_argument");
}

}  // namespace
