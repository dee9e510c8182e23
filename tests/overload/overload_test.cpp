// A whole game past its limit.
#include <gtest/gtest.h>

#include <strake/api/critters.hpp>
#include <strake/api/maps.hpp>

#include "client/online.hpp"
#include "support/paths.hpp"
#include "support/process.hpp"
#include "support/strain.hpp"

namespace {
using namespace online;

constexpr std::string_view password = "correct horse";

void overload(Game& game) {
    support::strain_until(game.world(), [](Load load) { return load.overloaded; });
}

void relieve(Game& game) {
    support::relax_until(game.world(), [](Load load) { return !load.overloaded; });
}

std::int64_t jobs_of(Game& game, std::string_view handler) {
    const Value rows = game.world().admin("jobs.usage");
    for (const View row : rows.items()) {
        if (row["handler"] == handler) return row["jobs"].as_int();
    }
    return 0;
}

TEST(Overload, NpcsSlowDownThenLoginsAreRefusedAndThoseInsideLoseNothing) {
    Game game{{.stored = true, .linger_seconds = 3600, .more = "  ai:\n"}};
    const auto visits_in_16_seconds = [&] {
        game.world().advance(Millis{8000});
        const std::int64_t before = jobs_of(game, "ai.visit");
        game.world().advance(Millis{16'000});
        return jobs_of(game, "ai.visit") - before;
    };
    Client& inside = game.connect();
    const Value login = game.call(inside, "players.register", {"Ada", password});
    game.call(inside, "probe.actor");
    const Id critter = self(inside);
    EXPECT_EQ(visits_in_16_seconds(), 16);

    support::strain_until(game.world(), [](Load load) { return load.slowdown >= 4; });
    EXPECT_LE(visits_in_16_seconds(), 4);
    EXPECT_NO_THROW(game.guest());

    overload(game);
    Client& outside = game.connect();
    EXPECT_EQ(refusal_code([&] { game.call(outside, "players.guest"); }), "server_full");
    for (const std::string_view way : {"players.register", "players.login"}) {
        EXPECT_EQ(refusal_code([&] { game.call(outside, way, {"Bob", password}); }), "server_full");
    }
    game.call(inside, "critters.walk", {to_value(Cell{20, 5})});
    game.world().reload("ai,critters,players");
    Client& resumed = game.connect();
    EXPECT_EQ(game.call(resumed, "players.resume", {login["resume"]})["critter"], View{critter});

    relieve(game);
    EXPECT_NO_THROW(game.call(outside, "players.register", {"Bob", password}));
    game.world().advance(Millis{10'000});
    overload(game);
    game.restart();
    Client& back = game.connect();
    game.call(back, "players.login", {"Ada", password});
    game.until([&] { return back.gate() == players::Gate::ready; });
    EXPECT_EQ(self(back), critter);
    EXPECT_EQ(back.mirror().self()->get(maps::position), (Cell{20, 5}));
    EXPECT_EQ(game.coins(critter), 20);
}

TEST(Overload, BotsThatAreTurnedAwayComeBack) {
    Game game;
    overload(game);
    support::Process bots{{support::build_path("bin/strake-bot"), "--data", game.folder() / "data",
                           "--count", "2", "--seconds", "0"}};
    game.until([&] { return jobs_of(game, "players.guest") >= 2; });
    EXPECT_EQ(game.players(), 0);
    relieve(game);
    ASSERT_EQ(bots.wait(), 0) << bots.errors();
    EXPECT_TRUE(contains(bots.output(), "connected: 2"));
    EXPECT_FALSE(contains(bots.output(), "turned_away: 0"));
}

}  // namespace
