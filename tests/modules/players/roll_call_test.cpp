// Players whose jobs or timers were lost.
#include "match.hpp"

namespace online {
namespace {

constexpr Millis roll_call_period{30'000};

void lose_deadline(Match& game, Id player) {
    EXPECT_TRUE(game.world().run(
        [&](Job& job) { return job.cancel(job.entity(player), "players.deadline"); }));
}

TEST(RollCall, NoticesADropWhoseJobOverran) {
    Match game{{.linger_seconds = 300, .more = "job_deadline_ms: 2000\n"}};
    Client& other = game.join();
    Client& client = game.join();
    const players::Login login = login_of(client);
    game.set_mood("detached hangs");
    client.drop();
    game.until_logged("it ran past its deadline");
    game.set_mood("");
    ASSERT_EQ(game.players(), 2);

    game.world().advance(roll_call_period);
    game.until([&] { return game.players() == 1; });
    EXPECT_EQ(game.listed("presence"), "online lingering");
    EXPECT_EQ(game.differences(other), "[]");
    EXPECT_EQ(game.refusal_of("players.resume", {login.resume}), "");
}

TEST(RollCall, GivesAViewpointThatAnOverrunWithheld) {
    Match game{{.more = "job_deadline_ms: 2000\n"}};
    Client& client = game.join({3, 4});
    const Id borrowed = game.villager("cave", {2, 2});
    game.world().admin("players.switch", {{"player", self(client)}, {"critter", borrowed}});
    game.set_mood("switched hangs");
    game.destroy(borrowed);
    game.set_mood("");
    ASSERT_EQ(game.listed("gate"), "character_locked");
    game.world().advance(roll_call_period);
    game.expect_at(client, "field", {3, 4});
}

TEST(RollCall, EndsThoseWhoseDeadlineIsLost) {
    Match game{{.linger_seconds = 300}};
    Client& dropped = game.join();
    const Id lingering = login_of(dropped).player.id();
    game.drop(dropped);
    game.set_mood("holds spawned");
    Client& waiting = game.connect();
    const auto held = decode<Id>(game.call(waiting, "players.guest")["player"]);
    game.world().advance(roll_call_period * 2);
    EXPECT_EQ(game.listed("presence"), "lingering online");

    lose_deadline(game, lingering);
    lose_deadline(game, held);
    game.world().advance(roll_call_period);
    EXPECT_EQ(game.cause_of_end(waiting), "gate_timeout");
    EXPECT_EQ(game.listed("presence"), "");
    EXPECT_EQ(game.players(), 0);
}

}  // namespace
}  // namespace online
