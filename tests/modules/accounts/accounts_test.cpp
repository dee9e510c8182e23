#include <gtest/gtest.h>

#include "client/online.hpp"

namespace {
using namespace online;

constexpr std::string_view password = "correct horse";

std::string code_of(Game& game, const Name& operation, std::initializer_list<View> args) {
    return refusal_code([&] { game.call(game.connect(), operation, args); });
}

TEST(Accounts, LetInOnlyTheRightPassword) {
    Game game;
    const Value made = game.call(game.connect(), "players.register", {"Alice", password});
    Client& client = game.connect();
    const auto complaint = [&](std::string_view name, std::string_view given) {
        return failure_message([&] { game.call(client, "players.login", {name, given}); });
    };
    EXPECT_EQ(code_of(game, "players.login", {"Alice", "wrong horse"}), "bad_credentials");
    for (const std::string& name : {cat("Nobody"), cat(""), std::string(10'000, '\0')}) {
        EXPECT_EQ(complaint(name, password), complaint("Alice", ""));
    }

    const Value again = game.call(client, "players.login", {"aLICE", password});
    EXPECT_EQ(again["critter"], made["critter"]);
    EXPECT_EQ(again["name"].as_text(), "Alice");
}

TEST(Accounts, HaveRulesForNamesAndPasswords) {
    Game game;
    game.world().admin("accounts.create", {{"name", "Alice"}, {"password", password}});
    EXPECT_EQ(code_of(game, "players.register", {"ALICE", password}), "name_taken");
    for (const char* name : {"", "Al", "1st", "two words", "Guest-7", "Zoë", "line\nbreak",
                             "abcdefghijklmnopqrstuvwxy"}) {
        EXPECT_EQ(code_of(game, "players.register", {name, password}), "bad_name") << name;
    }
    EXPECT_EQ(code_of(game, "players.register", {"Bob", "short"}), "bad_password");
    EXPECT_EQ(code_of(game, "players.register", {"Bob", std::string(257, 'x')}), "bad_password");
    EXPECT_EQ(code_of(game, "players.register", {"Bob", password}), "");
}

TEST(Accounts, KeepNoSecretInTheClear) {
    Game game;
    const Value account =
        game.world().admin("accounts.create", {{"name", "Alice"}, {"password", password}});
    game.call(game.connect(), "players.login", {"Alice", password});
    const Value guest = game.call(game.connect(), "players.guest");
    const Value critter = game.world().admin("entities.get", {{"id", guest["critter"]}});
    const std::string visible =
        cat(to_json(game.world().admin("entities.get", {{"id", account}})),
            to_json(game.world().admin("entities.get",
                                       {{"id", critter["properties"]["players.account"]}})),
            game.world().log());
    EXPECT_TRUE(contains(visible, "$argon2id$"));
    EXPECT_FALSE(contains(visible, password));
    EXPECT_FALSE(contains(visible, guest["token"].as_text()));
}

TEST(Accounts, OutliveARestart) {
    Game game{{.stored = true}};
    const Value alice = game.call(game.connect(), "players.register", {"Alice", password});
    const Value guest = game.call(game.connect(), "players.guest");
    game.restart();
    EXPECT_EQ(game.call(game.connect(), "players.login", {"Alice", password}), alice);
    EXPECT_EQ(game.call(game.connect(), "players.guest", {guest["token"]})["critter"],
              guest["critter"]);
}

TEST(Guests, ComeBackOnlyWithTheirToken) {
    Game game;
    const Value guest = game.call(game.connect(), "players.guest");
    EXPECT_EQ(code_of(game, "players.guest", {"0123"}), "bad_credentials");
    EXPECT_EQ(code_of(game, "players.login", {guest["name"], ""}), "bad_credentials");
    EXPECT_EQ(game.call(game.connect(), "players.guest", {guest["token"]})["name"], guest["name"]);
}

TEST(Guests, AndRegistrationCanBeOff) {
    Game game{{.accounts = "", .players = "start_map: field, registration: false"}};
    EXPECT_EQ(code_of(game, "players.guest", {}), "no_guests");
    EXPECT_EQ(code_of(game, "players.register", {"Alice", password}), "no_registration");
}

}  // namespace
