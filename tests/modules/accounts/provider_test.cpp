#include <gtest/gtest.h>

#include "client/online.hpp"
#include "support/paths.hpp"

namespace online {
namespace {

TEST(AnotherProvider, LetsPlayersInByItsOwnRules) {
    const strake::testing::TempFolder folder;
    folder.write("open.tmx", map_file(8, 8));
    folder.write("all.yaml", "field: {type: map, maps.grid: open.tmx}\nplayer: {type: critter}\n");
    const strake::testing::World world{
        folder, cat("modules:\n  content: {paths: [all.yaml]}\n  maps: {generate: [field]}\n"
                    "  critters:\n  items:\n  networking:\n  players: {start_map: field}\n"
                    "  roster: {members: {Ada: tea, Eve: pie}, file: '",
                    support::build_path("tests/modules/accounts/roster.so"), "'}\n")};
    RawPeer peer{wire::Endpoint::read(folder / "data")};
    peer.greet();
    const auto reply_to = [&](std::string_view operation, std::initializer_list<View> args) {
        peer.call(1, operation, Value::list(args));
        return peer.next(wire::Tag::reply);
    };
    EXPECT_EQ(reply_to("players.guest", {}).at(2).as_text(), "no_guests");
    EXPECT_EQ(reply_to("players.register", {"Bob", "12345678"}).at(2).as_text(), "no_registration");
    EXPECT_EQ(reply_to("players.login", {"Ada", "pie"}).at(2).as_text(), "bad_credentials");
    EXPECT_EQ(reply_to("players.login", {"Eve", "pie"}).at(2).as_text(), "unpaid");
    EXPECT_EQ(reply_to("players.login", {"Ada", "tea"}).at(3)["name"].as_text(), "Ada");
    EXPECT_EQ(reply_to("players.change_password", {"tea", "12345678"}).at(2).as_text(),
              "unsupported");
}

}  // namespace
}  // namespace online
