// The addresses here are only text that is passed to the module; nothing connects to them.
#include <gtest/gtest.h>

#include <strake/api/accounts.hpp>

#include "client/online.hpp"

namespace online {
namespace {

constexpr std::string_view right = "correct horse";
constexpr std::string_view wrong = "wrong horse";
constexpr Millis minute{60'000};

class Throttling : public ::testing::Test {
protected:
    Throttling() {
        game.world().admin("accounts.create", {{"name", "Alice"}, {"password", right}});
    }

    std::string attempt(std::string_view name, std::string_view password, std::string_view from) {
        return refusal_code([&] {
            game.world().admin("probe.authenticate",
                               {{"name", name}, {"password", password}, {"address", from}});
        });
    }
    /// How many wrong guesses are checked before one is turned away.
    int guesses(std::string_view name, std::string_view from) {
        int count = 0;
        while (count < 100 && attempt(name, wrong, from) == "bad_credentials") ++count;
        return count;
    }
    std::size_t counters() {
        const auto table =
            game.world().run([](Job& job) { return job.lookup("accounts.counters"); });
        const Value found =
            game.world().admin("entities.get", {{"id", table.value_or(Entity{}).id()}});
        return found["properties"]["accounts.debts"].size();
    }

    Game game;
};

TEST_F(Throttling, TreatsKnownAndUnknownNamesAlikeAndOutlivesASwap) {
    EXPECT_EQ(guesses("Alice", "192.0.2.1"), 5);
    EXPECT_EQ(guesses("Nobody", "192.0.2.1"), 5);
    game.world().reload("accounts");
    EXPECT_EQ(attempt("ALICE", right, "192.0.2.1"), "too_many_attempts");
    EXPECT_EQ(attempt("Alice", right, "192.0.2.2"), "");
    game.world().advance(minute);
    EXPECT_EQ(guesses("Nobody", "192.0.2.1"), 1);
    EXPECT_EQ(attempt("Alice", right, "192.0.2.1"), "");
    EXPECT_EQ(guesses("Alice", "192.0.2.1"), 5);
}

TEST_F(Throttling, CountsNoRightPassword) {
    for (int i = 0; i < 40; ++i) ASSERT_EQ(attempt("Alice", right, "192.0.2.1"), "");
    EXPECT_EQ(counters(), 0U);
}

TEST_F(Throttling, LimitsOneNetworkAcrossNames) {
    int checked = 0;
    for (int i = 0; i < 40; ++i) {
        if (attempt(cat("name", i), wrong, cat("2001:db8::", i)) == "bad_credentials") ++checked;
    }
    EXPECT_EQ(checked, 30);
    EXPECT_EQ(attempt("Alice", right, "2001:db8:0:1::1"), "");
}

TEST_F(Throttling, SlowsASiegeOfOneNameButLetsItsOwnerIn) {
    for (int i = 0; i < 4; ++i) EXPECT_EQ(guesses("Alice", cat("192.0.2.", i)), 5);
    for (int i = 4; i < 7; ++i) EXPECT_EQ(guesses("Alice", cat("192.0.2.", i)), 1);
    game.world().advance(minute * 5);
    EXPECT_EQ(guesses("Alice", "192.0.2.5"), 0);
    EXPECT_EQ(attempt("Alice", right, "198.51.100.1"), "");
    game.world().advance(minute * 40);
    EXPECT_EQ(counters(), 0U);
}

TEST_F(Throttling, KeepsABoundedTableAndStillCountsWhenItIsFull) {
    game.world().admin("modules.configure",
                       {{"name", "accounts"}, {"settings", Value::map({{"counters", 16}})}});
    for (int i = 0; i < 60; ++i) attempt(cat("name", i), wrong, cat("192.0.2.", i));
    EXPECT_LE(counters(), (2U * 16) + 2);
    EXPECT_LE(guesses("Alice", "198.51.100.1"), 5);
}

TEST_F(Throttling, LetsNoParallelGuessSlipPast) {
    std::map<std::string, int> outcomes;
    int replies = 0;
    for (int i = 0; i < 8; ++i) {
        Client& client = game.connect();
        for (int j = 0; j < 8; ++j) {
            client.log_in("Alice", wrong, [&](const client::Reply& reply) {
                ++outcomes[reply.failure.value_or(client::Failure{}).code];
                ++replies;
            });
        }
    }
    game.until([&] { return replies == 64; });
    EXPECT_EQ(outcomes["bad_credentials"], 5);
    EXPECT_EQ(outcomes["too_many_attempts"], 59);
}

TEST(SignUps, AreLimitedByAddressButNotFromTheOwnMachine) {
    Game game{{.accounts = "guests: true, sign_ups_per_hour: 2"}};
    const auto guest_from = [&](std::string_view address) {
        return refusal_code([&] {
            game.world().run([&](Job& job) { job.call(accounts::create_guest, address); });
        });
    };
    EXPECT_EQ(guest_from("192.0.2.1"), "");
    game.world().admin("accounts.create",
                       {{"name", "Alice"}, {"password", right}, {"address", "192.0.2.1"}});
    EXPECT_EQ(guest_from("192.0.2.1"), "too_many_attempts");
    for (int i = 0; i < 5; ++i) EXPECT_EQ(guest_from("127.0.0.1"), "");
    game.world().advance(minute * 30);
    EXPECT_EQ(guest_from("192.0.2.1"), "");
}

}  // namespace
}  // namespace online
