// What operators do to players: by name, at the door, and to all at once.
#include <strake/api/players/door.hpp>

#include "match.hpp"
#include "support/paths.hpp"
#include "support/server_process.hpp"

namespace online {
namespace {

void note_announcements(Client& client, std::vector<std::string>& notes) {
    client.on_call(players::announcement,
                   [&notes](std::string_view text) { notes.emplace_back(text); });
}

TEST(Door, MaintenanceLetsOnlyStaffInAndOutlivesARestart) {
    Match game{{.stored = true, .linger_seconds = 30}};
    const auto login_refusal = [&](std::string_view name) {
        return game.refusal_of("players.login", {name, any_password});
    };
    const std::string token = login_of(game.sign_up("Ada", {.resumes = false})).resume;
    game.sign_up("Mod", {.resumes = false});
    game.world().admin("accounts.grant", {{"name", "Mod"}, {"role", "moderator"}});
    game.world().admin("players.maintenance", {{"on", true}, {"message", "back at six"}});

    EXPECT_EQ(failure_message([&] { game.call(game.connect(), "players.guest"); }), "back at six");
    EXPECT_EQ(game.refusal_of("players.register", {"Bob", any_password}), "maintenance");
    EXPECT_EQ(game.refusal_of("players.resume", {token}), "");

    game.restart();
    EXPECT_EQ(game.world().admin("players.door")["maintenance"], View{"back at six"});
    EXPECT_EQ(game.refusal_of("players.resume", {token}), "maintenance");
    EXPECT_EQ(login_refusal("Ada"), "maintenance");
    EXPECT_EQ(login_refusal("Mod"), "");
    EXPECT_EQ(game.world().admin("status")["maintenance"], View{1});
    game.world().admin("players.maintenance", {{"on", false}});
    EXPECT_EQ(game.world().admin("status")["maintenance"], View{0});
    EXPECT_EQ(login_refusal("Ada"), "");
}

TEST(Door, OperatorsKickAndListByName) {
    Match game;
    Client& ada = game.sign_up("Ada");
    Client& bob = game.sign_up("Bob");
    game.sign_up("Mod");
    game.world().admin("accounts.grant", {{"name", "Mod"}, {"role", "moderator"}});
    const auto kick = [&](View player, View reason = {}) {
        return refusal_code(
            [&] { game.world().admin("players.kick", {{"player", player}, {"reason", reason}}); });
    };
    EXPECT_EQ(kick("ada", "one\ntwo"), "bad_text");
    EXPECT_EQ(kick("ada"), "");
    EXPECT_EQ(game.cause_of_end(ada), "kicked");
    game.world().settle();
    EXPECT_EQ(kick("ada"), "not_online");
    EXPECT_EQ(kick("adam"), "unknown_account");

    EXPECT_EQ(game.world().admin("players.kick_all"), View{1});
    EXPECT_EQ(game.cause_of_end(bob), "kicked");
    EXPECT_EQ(game.listed("name"), "Mod");

    game.world().admin("accounts.ban", {{"name", "Bob"}, {"reason", "rude"}});
    for (const auto& [list, name] :
         {std::pair{"accounts.bans", "Bob"}, {"accounts.staff", "Mod"}}) {
        const Value rows = game.world().admin(list);
        ASSERT_EQ(rows.size(), 1U);
        EXPECT_EQ(rows.at(0)["name"], View{name});
    }
}

TEST(Door, ANameAndEachOfItsIdsMeanTheSamePlayer) {
    Match game;
    Client& ada = game.sign_up("Ada");
    const Value profile = game.world().admin("players.get", {{"name", "ADA"}});
    EXPECT_EQ(profile["name"], View{"Ada"});
    EXPECT_EQ(profile["character"], View{self(ada)});
    for (const std::string_view part : {"account", "character"})
        EXPECT_EQ(game.world().admin("players.find", {{"entity", profile[part]}}),
                  profile["player"]);
    const Id stranger = game.villager("field", {5, 5});
    EXPECT_TRUE(game.world().admin("players.find", {{"entity", stranger}}).is_nil());
    EXPECT_EQ(refusal_code([&] { game.world().admin("players.kick", {{"player", stranger}}); }),
              "not_online");

    game.world().admin("players.spectate", {{"player", "ada"}, {"map", game.map("cave")}});
    const Value rows = game.world().admin("players.list");
    EXPECT_EQ(rows.at(0)["map"], View{game.map("cave")});
    EXPECT_TRUE(rows.at(0)["critter"].is_nil());

    game.world().admin("players.kick", {{"player", profile["account"]}, {"reason", "enough"}});
    EXPECT_EQ(game.cause_of_end(ada), "kicked");
    EXPECT_EQ(ada.failure().value_or(client::Failure{}).message, "enough");
    game.world().settle();
    EXPECT_TRUE(game.world().admin("players.get", {{"name", "ada"}})["player"].is_nil());
}

TEST(Door, AnAnnouncementIsOneShortPlainLine) {
    Match game;
    std::vector<std::string> notes;
    note_announcements(game.join(), notes);
    const auto announce = [&](std::string_view text) {
        return refusal_code([&] { game.world().admin("players.announce", {{"text", text}}); });
    };
    EXPECT_EQ(announce("\x1b[2J"), "bad_text");
    EXPECT_EQ(announce(std::string(players::max_announcement_size + 1, 'a')), "too_long");
    EXPECT_EQ(announce("double gold"), "");
    game.until([&] { return !notes.empty(); });
    EXPECT_THAT(notes, ElementsAre("double gold"));
}

TEST(Door, ACountdownIsAnnouncedAndCanBeCalledOff) {
    Match game;
    std::vector<std::string> notes;
    Client& client = game.join();
    note_announcements(client, notes);
    game.world().admin("players.shutdown", {{"seconds", 7200}, {"reason", "an update"}});
    game.world().reload("players");
    EXPECT_GT(game.world().admin("players.door")["shutdown_in"].as_int(), 3600);
    EXPECT_GT(game.world().admin("status")["shutdown_in"].as_int(), 3600);
    EXPECT_EQ(game.world().admin("players.cancel_shutdown"), View{true});
    EXPECT_EQ(game.world().admin("players.cancel_shutdown"), View{false});
    EXPECT_TRUE(game.world().admin("players.door")["shutdown_in"].is_nil());
    EXPECT_EQ(game.world().admin("status")["shutdown_in"], View{0});
    game.until([&] { return notes.size() == 2; });
    EXPECT_THAT(
        notes, ElementsAre("The server stops in 2 hours: an update", "The shutdown is called off"));
    EXPECT_EQ(refusal_code([&] { game.world().admin("players.shutdown", {{"seconds", -1}}); }),
              "out_of_range");
}

class Countdown : public ::testing::TestWithParam<bool> {};

TEST_P(Countdown, StopsTheServerCleanly) {
    const strake::testing::TempFolder folder;
    support::ServerProcess server{support::source_path("config/demo.yaml"), folder / "data"};
    if (GetParam()) server.admin({"world.pause"});
    server.admin({"players.shutdown", "1"});
    EXPECT_EQ(server.await_exit(), 0);
}

INSTANTIATE_TEST_SUITE_P(RunningOrPaused, Countdown, ::testing::Bool());

}  // namespace
}  // namespace online
