// Runs the tests of one file, on a heap that stands outside the world.
#pragma once

#include <string>

#include <strake/testing.hpp>

namespace strake::script_test {

inline constexpr int usual_time_limit = 60;

struct Settings {
    testing::World::Options world;
    /// Only tests whose names contain it are run.
    std::string filter;
    /// Prints the server's log after each test.
    bool shows_log = false;
    /// Seconds of processor time. A test that takes more fails.
    double time_limit = usual_time_limit;
    /// Seconds. A test that takes longer ends the process.
    double timeout = 120;
};

struct Tally {
    int passed = 0;
    int failed = 0;
};

/// Prints each test's verdict. A file that does not load counts as one failure.
void run_file(const std::string& path, const Settings& settings, Tally& tally);

}  // namespace strake::script_test
