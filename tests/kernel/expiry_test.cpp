// A request that timed out or was cancelled never runs, wherever it waited.
#include <gtest/gtest.h>

#include "desk.hpp"
#include "kernel/server.hpp"
#include "support/process.hpp"

namespace support {
namespace {

using namespace strake;

std::string state_of(Desk& desk, std::string_view id) {
    const Value found = desk.console.call("requests.get", Value::list({id}));
    return found.is_nil() ? "" : cat(found["state"].as_text(), " ", found["progress"].as_real());
}

TEST(Expiry, BehindALockNeitherAJobNorATasksJobRunsLater) {
    Desk desk{"workers: 2\njob_warning_ms: 10"};
    desk.hold();
    desk.console.send("job", "desk.add", {}, desk.console.in(200));
    desk.console.send("task", "desk.add_later", {}, desk.console.in(200));
    desk.console.send("patient", "desk.add", Value::list({10}), desk.console.in(600'000));
    EXPECT_EQ(desk.console.outcome("job"), "expired");
    EXPECT_EQ(desk.console.outcome("task"), "expired");
    EXPECT_TRUE(has(to_json(desk.console.call("status")["jobs"]["stuck"]), "desk.hold"));
    EXPECT_TRUE(eventually([&] { return has(to_json(desk.admin("events.read")), "jobs.stuck"); }));
    desk.release();
    EXPECT_EQ(desk.console.outcome("patient"), "ok");
    EXPECT_EQ(desk.settled_tally(), 10);
}

TEST(Expiry, ATaskThatHasOnlyReadGivesUpBehindAStuckJob) {
    Gate between;
    Desk desk{"workers: 2\njob_warning_ms: 10"};
    desk.install("careful", [&](Module& module) {
        module.provide("careful.add",
                       [&](Task& task) {
                           task.run([](Job& job) { return job.world().get(tally); });
                           between.wait();
                           task.run([](Job& job) { job.world().set(tally, 1); });
                       },
                       {});
    });
    // On a busy machine a short timeout may pass before the task has begun.
    for (std::int64_t timeout = 200;; timeout *= 2) {
        desk.console.send("task", "careful.add", {}, desk.console.in(timeout));
        ASSERT_TRUE(
            eventually([&] { return between.has_arrival() || state_of(desk, "task").empty(); }));
        if (between.has_arrival()) break;
        desk.console.await("task");
    }
    desk.hold();
    between.open();
    EXPECT_EQ(desk.console.outcome("task"), "expired");
    desk.release();
    EXPECT_EQ(desk.settled_tally(), 0);
}

TEST(Expiry, InATaskQueueOrAStallNothingRunsLater) {
    Desk desk;
    for (const char* id : {"first", "second"}) desk.console.send(id, "desk.wait");
    desk.console.send("queued", "desk.add_later", {}, desk.console.in(200));
    desk.server().core().scheduler.press(true);
    desk.console.send("stalled", "desk.add", {}, desk.console.in(200));
    EXPECT_EQ(desk.console.outcome("queued"), "expired");
    EXPECT_EQ(desk.console.outcome("stalled"), "expired");
    EXPECT_EQ(desk.console.call("status")["state"].as_text(), "stalled");
    EXPECT_EQ(desk.console.call("stats")["state"].as_text(), "stalled");

    desk.server().core().scheduler.press(false);
    for (const char* id : {"first", "second"})
        desk.console.call("requests.cancel", Value::list({id}));
    EXPECT_EQ(desk.settled_tally(), 0);
}

TEST(Expiry, AJobThatIsStillRunningIsUndone) {
    Desk desk;
    const std::int64_t expires = desk.console.in(300);
    desk.install("slow", [&](Module& module) {
        module.provide(
            "slow.add",
            [&](Job& job) {
                job.world().set(tally, 1);
                EXPECT_TRUE(eventually([&] { return desk.server().console().now() > expires; }));
            },
            {});
    });
    desk.console.send("slow", "slow.add", {}, expires);
    EXPECT_EQ(desk.console.outcome("slow"), "expired");
    EXPECT_EQ(desk.settled_tally(), 0);
}

TEST(Expiry, ATimeFromAnotherRunOfTheServerHasPassed) {
    const std::int64_t expires = Desk{}.console.in(600'000);
    Desk desk;
    desk.console.send("old", "desk.add", {}, expires);
    EXPECT_EQ(desk.console.outcome("old"), "expired");
}

TEST(Cancelling, ReachesARunningTaskWhoseProgressItsAskerSees) {
    Desk desk;
    desk.console.send("task", "desk.wait");
    EXPECT_TRUE(eventually([&] { return state_of(desk, "task") == "running 0.5"; }));
    EXPECT_TRUE(desk.relay("admin", "requests.cancel", Value::list({"task"})).is_nil());
    EXPECT_EQ(desk.console.call("requests.cancel", Value::list({"task"})).as_text(), "running");
    EXPECT_EQ(desk.console.await("task")["error"]["message"].as_text(), "gave up");
    EXPECT_EQ(state_of(desk, "task"), "");
}

TEST(Cancelling, WithdrawsWhatWaitsBehindALock) {
    Desk desk;
    desk.hold();
    desk.console.send("job", "desk.add");
    desk.console.send("task", "desk.add_later");
    ASSERT_TRUE(eventually([&] { return desk.jobs("parked") == 2; }));
    EXPECT_EQ(state_of(desk, "job"), "waiting 0");
    for (const char* id : {"job", "task"}) {
        desk.console.call("requests.cancel", Value::list({id}));
        EXPECT_EQ(desk.console.outcome(id), "cancelled");
    }
    desk.release();
    EXPECT_EQ(desk.settled_tally(), 0);
}

TEST(Cancelling, StopsASwapThatWaitsForTheWorldToRest) {
    Desk desk{"workers: 2\nswap_deadline_ms: 600000\nlog_level: debug\nmodules: {probe: }"};
    desk.hold();
    desk.clear_log();
    desk.console.send("swap", "modules.reload", Value::list({"probe"}));
    ASSERT_TRUE(eventually([&] { return has(desk.log(), "step start"); }));
    desk.console.call("requests.cancel", Value::list({"swap"}));
    desk.release();
    EXPECT_EQ(desk.console.outcome("swap"), "cancelled");
    EXPECT_EQ(desk.listed("probe")["generation"].as_int(), 1);
}

TEST(Cancelling, ComesTooLateForAChangeThatWaitsForTheDisk) {
    Desk desk;
    kernel::Journal& journal = desk.server().core().journal;
    journal.resume(0);
    desk.console.send("change", "desk.add");
    ASSERT_TRUE(eventually([&] { return state_of(desk, "change") == "storing 0"; }));
    EXPECT_EQ(desk.console.call("requests.cancel", Value::list({"change"})).as_text(), "storing");
    EXPECT_EQ(columns(desk.audit(1), {"outcome"}), "begun");
    journal.acknowledge(journal.append_mark());
    EXPECT_EQ(desk.console.outcome("change"), "ok");
    journal.abandon();
}

}  // namespace
}  // namespace support
