// STRAKE_CRASH_ROUNDS sets how often each test kills the server, and STRAKE_CRASH_SEED the choices
// of the traders, the disk and the killer.
#include <csignal>
#include <cstdlib>
#include <iostream>

#include <gtest/gtest.h>

#include "support/paths.hpp"
#include "trial.hpp"

namespace crash {
namespace {

constexpr std::uint64_t usual_rounds = 4;
constexpr std::size_t most_replies = 200;

std::uint64_t number_from(const char* variable, std::uint64_t fallback) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing changes the environment.
    const char* given = std::getenv(variable);
    return given == nullptr ? fallback : std::stoull(given);
}

std::uint64_t chosen_seed() {
    return number_from("STRAKE_CRASH_SEED", 1);
}

/// A round has up to `most_replies`. The first lasts until everything has happened.
void kill_again_and_again(Trial& trial) {
    const std::uint64_t rounds = number_from("STRAKE_CRASH_ROUNDS", usual_rounds);
    Books& books = trial.books();
    trial.start();
    for (std::uint64_t round = 1; round <= rounds && !::testing::Test::HasFailure(); ++round) {
        SCOPED_TRACE(cat("round ", round, " of seed ", chosen_seed()));
        // One round in eight ends amid the logins.
        const std::size_t most = books.below(8) == 0 ? 16 : most_replies;
        const auto last_reply = books.replies + static_cast<std::int64_t>(books.below(most));
        trial.play_until_killed(
            [&] { return books.replies >= last_reply && trial.has_seen_everything(); });
        trial.start();
        trial.audit();
    }
    std::cout << rounds << " kills, " << trial.swaps() << " swaps, acknowledged "
              << to_json(to_value(books.done)) << '\n';
}

TEST(Kills, DuplicateNothingAndLoseNothingAcknowledged) {
    Trial trial{chosen_seed(), ""};
    kill_again_and_again(trial);
}

TEST(Kills, NorDoTheyOnAFaultyDisk) {
    Trial trial{
        chosen_seed(),
        cat("file: '", support::build_path("tests/modules/persistence/faulty_disk.so"),
            "', short_writes: 150, failed_syncs: 60, lose_unsynced: true, seed: ", chosen_seed())};
    kill_again_and_again(trial);
}

TEST(Kills, DuringGenerationLeaveOneWholeWorld) {
    Trial trial{chosen_seed(), ""};
    for (const char* moment : {"east", "west", "generating"}) {
        const support::Outcome outcome = support::run(
            support::program("strake", {"run", trial.config(), "--data", trial.folder() / "data",
                                        "--any-ports", "--set", cat("bazaar.dies_at=", moment)}));
        ASSERT_EQ(outcome.exit_code, 128 + SIGKILL) << moment << outcome.output << outcome.errors;
    }
    trial.start();
    trial.audit();
    const Value maps = trial.ask("entities.list", Value::map({{"type", "map"}}));
    trial.play_until_killed([&] { return trial.has_seen_everything(); });
    trial.start();
    trial.audit();
    EXPECT_EQ(trial.ask("entities.list", Value::map({{"type", "map"}})), maps);
}

}  // namespace
}  // namespace crash
