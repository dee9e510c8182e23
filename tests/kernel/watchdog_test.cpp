#include "kernel/watchdog.hpp"

#include <gtest/gtest.h>

#include <strake/testing.hpp>

#include "kernel/server.hpp"

namespace {

TEST(StoppedProcess, DoesNotCountAgainstAJobsDeadline) {
    constexpr std::int64_t second = 1'000'000'000;
    const strake::testing::TempFolder folder;
    strake::testing::World world{folder, "job_deadline_ms: 600000\njob_exit_ms: 900000\nmodules:"};
    strake::kernel::Core& core = strake::detail::server_of(world).core();
    strake::kernel::Watchdog watchdog{core};
    core.scheduler.quiesce(core.config.job_exit, [&] {
        strake::kernel::Activity& job = core.scheduler.workers().front().activity;
        const std::int64_t began = strake::kernel::steady_nanoseconds();
        job.since = began;
        watchdog.look(began);

        const std::int64_t resumed = began + (3600 * second);
        std::int64_t now = resumed;
        for (; now < resumed + (600 * second); now += second / 10) watchdog.look(now);
        EXPECT_NE(job.overdue, began);
        watchdog.look(now);
        EXPECT_EQ(job.overdue, began);
        job.since = 0;
    });
}

}  // namespace
