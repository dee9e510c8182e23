#include "kernel/stopwatch.hpp"

#include <gtest/gtest.h>

#include "kernel/clock.hpp"

namespace {
using strake::kernel::Stopwatch, strake::kernel::steady_nanoseconds;

TEST(Stopwatch, FollowsTheSteadyClockAndNeverRunsBackwards) {
    constexpr std::int64_t past_calibration_ns = 200'000'000;
    Stopwatch stopwatch;
    const std::int64_t start = stopwatch.now();
    for (std::int64_t last = start; last < start + past_calibration_ns;) {
        const std::int64_t before = steady_nanoseconds();
        const std::int64_t now = stopwatch.now();
        ASSERT_GE(now, last);
        ASSERT_GE(now, before - Stopwatch::max_span_ns);
        ASSERT_LE(now, steady_nanoseconds() + Stopwatch::max_span_ns);
        last = now;
    }
}

}  // namespace
