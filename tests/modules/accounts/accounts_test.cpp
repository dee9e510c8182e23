#include <gtest/gtest.h>

#include <strake/api/operators/terms.hpp>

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

/// The console hides secret ones.
std::string all_values_of(Game& game, View entity) {
    return game.world().run([&](Job& job) {
        std::string all;
        for (const strake_own_value& each : job.entity(decode<Id>(entity)).values())
            all += to_json(each.value);
        return all;
    });
}

TEST(Accounts, KeepNoSecretInTheClear) {
    Game game;
    const Value account =
        game.world().admin("accounts.create", {{"name", "Alice"}, {"password", password}});
    game.call(game.connect(), "players.login", {"Alice", password});
    const Value guest = game.call(game.connect(), "players.guest");
    const Value critter = game.world().admin("entities.get", {{"id", guest["critter"]}});
    const std::string visible =
        cat(all_values_of(game, account),
            all_values_of(game, critter["properties"]["players.account"]), game.world().log());
    EXPECT_TRUE(contains(visible, "$argon2id$"));
    EXPECT_FALSE(contains(visible, password));
    EXPECT_FALSE(contains(visible, guest["token"].as_text()));
}

TEST(Accounts, OutliveARestart) {
    Game game{{.stored = true}};
    const Value alice = game.call(game.connect(), "players.register", {"Alice", password});
    const Value guest = game.call(game.connect(), "players.guest");
    game.restart();
    EXPECT_EQ(game.call(game.connect(), "players.login", {"Alice", password})["critter"],
              alice["critter"]);
    EXPECT_EQ(game.call(game.connect(), "players.guest", {guest["token"]})["critter"],
              guest["critter"]);
}

TEST(Passwords, CanBeChangedByWhoKnowsTheOldOne) {
    Game game;
    Client& client = game.connect();
    const auto change = [&](std::string_view old, std::string_view fresh) {
        return refusal_code([&] { game.call(client, "players.change_password", {old, fresh}); });
    };
    EXPECT_EQ(change(password, "battery staple"), "not_logged_in");
    game.call(client, "players.register", {"Alice", password});
    EXPECT_EQ(change("wrong horse", "battery staple"), "bad_credentials");
    EXPECT_EQ(change(password, "short"), "bad_password");
    EXPECT_EQ(change(password, "battery staple"), "");
    EXPECT_EQ(code_of(game, "players.login", {"Alice", password}), "bad_credentials");
    EXPECT_EQ(game.differences(client), "[]");
    EXPECT_EQ(code_of(game, "players.login", {"Alice", "battery staple"}), "");
}

TEST(Passwords, SetByAnAdminEndTheLogin) {
    Game game;
    Client& client = game.connect();
    game.call(client, "players.register", {"Alice", password});
    game.world().admin("accounts.set_password", {{"name", "alice"}, {"password", "new horse"}});
    EXPECT_EQ(game.cause_of_end(client), "password_changed");
    EXPECT_EQ(code_of(game, "players.login", {"Alice", password}), "bad_credentials");
    EXPECT_EQ(code_of(game, "players.login", {"Alice", "new horse"}), "");
}

TEST(Passwords, AreHashedAgainAtTheNextLoginAfterTheCostChanges) {
    Game game;
    const Value account =
        game.world().admin("accounts.create", {{"name", "Alice"}, {"password", password}});
    game.world().admin("modules.configure",
                       {{"name", "accounts"}, {"settings", Value::map({{"hash_kib", 16}})}});
    for (int login = 0; login < 2; ++login) {
        EXPECT_EQ(code_of(game, "players.login", {"Alice", password}), "");
    }
    EXPECT_TRUE(contains(all_values_of(game, account), "m=16,"));
}

TEST(Bans, TakeEffectAtOnceAndEndInRealTime) {
    constexpr std::int64_t week = 604'800;
    Game game;
    Client& client = game.connect();
    game.await([&](Client::OnReply done) { client.sign_up("Alice", password, std::move(done)); });
    game.world().admin("accounts.ban", {{"name", "alice"}, {"reason", "spam"}, {"seconds", week}});
    EXPECT_EQ(game.cause_of_end(client), "banned");
    game.world().admin("world.skip", {{"ms", 2000 * week}});
    EXPECT_EQ(
        failure_message([&] { game.call(game.connect(), "players.login", {"Alice", password}); }),
        "you are banned for 7 days: spam");
    EXPECT_EQ(code_of(game, "players.login", {"Alice", "wrong horse"}), "bad_credentials");

    // As if it had been imposed a week ago, and the game had stood still since.
    const Value standing = game.world().admin("accounts.get", {{"name", "alice"}});
    EXPECT_LE(standing["ban"]["seconds"].as_int(), week);
    game.world().run([&](Job& job) {
        const Entity account = job.entity(decode<Id>(standing["account"]));
        Value ban = account.get(Name{"accounts.latest_ban"});
        ban.set("until", ban["until"].as_int() - (1000 * week));
        account.set(Name{"accounts.latest_ban"}, ban);
    });
    EXPECT_EQ(code_of(game, "players.login", {"Alice", password}), "");
    EXPECT_EQ(game.world().admin("accounts.bans").size(), 0U);
}

TEST(Bans, SayTheirLengthInTwoUnitsRoundedUp) {
    for (const auto& [seconds, words] : {std::pair{1, "1 second"},
                                         {90, "1 minute 30 seconds"},
                                         {3601, "1 hour 1 minute"},
                                         {86'399, "1 day"},
                                         {90'001, "1 day 2 hours"}}) {
        EXPECT_EQ(operators::in_words(seconds), words);
    }
}

TEST(Bans, AndRolesOutliveARestartAndApplyToGuests) {
    Game game{{.accounts = "guests: true, roles: [judge]", .stored = true}};
    const Value guest = game.call(game.connect(), "players.guest");
    const View name = guest["name"];
    const auto ban = [&](View who, std::string_view reason, View seconds) {
        return refusal_code([&] {
            game.world().admin("accounts.ban",
                               {{"name", who}, {"reason", reason}, {"seconds", seconds}});
        });
    };
    EXPECT_EQ(ban("Nobody", "spam", {}), "unknown_account");
    EXPECT_EQ(ban(name, "", {}), "bad_argument");
    EXPECT_EQ(ban(name, "3600", {}), "bad_argument");
    EXPECT_EQ(ban(name, "7d", {}), "bad_argument");
    EXPECT_EQ(ban(name, "spam", 0), "out_of_range");
    EXPECT_EQ(ban(name, "spam", {}), "");
    game.world().admin("accounts.grant", {{"name", name}, {"role", "Judge"}});
    game.restart();
    const Value standing = game.world().admin("accounts.get", {{"name", name}});
    EXPECT_EQ(standing["roles"], Value::list({"judge"}));
    EXPECT_EQ(standing["ban"]["reason"].as_text(), "spam");
    EXPECT_EQ(code_of(game, "players.guest", {guest["token"]}), "banned");
    EXPECT_TRUE(game.world().admin("accounts.unban", {{"name", name}}).as_bool());
    EXPECT_EQ(code_of(game, "players.guest", {guest["token"]}), "");
}

TEST(Roles, ThatAreMisspeltAreNotGranted) {
    Game game{{.accounts = "guests: true, roles: [Herald]"}};
    const Value guest = game.call(game.connect(), "players.guest");
    const auto grant = [&](std::string_view role) {
        return refusal_code([&] {
            game.world().admin("accounts.grant", {{"name", guest["name"]}, {"role", role}});
        });
    };
    EXPECT_EQ(grant("moderater"), "unknown_role");
    EXPECT_EQ(grant("harald"), "unknown_role");
    EXPECT_EQ(grant("moderator"), "");
    EXPECT_EQ(grant("herald"), "");
    EXPECT_EQ(game.world().admin("accounts.get", {{"name", guest["name"]}})["roles"],
              Value::list({"herald", "moderator"}));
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
