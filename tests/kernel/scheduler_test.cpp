#include <algorithm>
#include <thread>

#include "boxes.hpp"
#include "kernel/server.hpp"
#include "support/process.hpp"

namespace {
using namespace support;

constexpr Operation<void(Entity, std::string_view)> say{"say"};

class Locks : public Boxes {
protected:
    explicit Locks(const std::string& config = "workers: 3\njob_warning_ms: 200000")
        : Boxes(config) {
        world.install("locks", [this](Module& module) {
            module.provide(say, [](Job& job, Entity entity, std::string_view text) {
                job.need({entity});
                append(entity, text);
            });
            module.provide("hold",
                           [this](Job&, Entity entity, bool writing) {
                               if (writing) append(entity, "held ");
                               entity.get(size);
                               gate.wait();
                           },
                           {});
            module.provide("peek", [](Job&, Entity entity) { entity.get(size); }, {});
        });
    }

    /// Returns once a job is holding the entity's lock, until the gate opens.
    void hold(Id id, bool writing = true) {
        held = world.submit("hold", {id, writing});
        gate.await_arrival();
    }
    void TearDown() override {
        if (held.valid()) {
            EXPECT_EQ(held.get(), "");
        }
    }
    void await_parked(int count) {
        ASSERT_TRUE(eventually([&] { return world.jobs("parked") == count; }));
    }

    /// Runs a job that meets another busy lock in each of its first tries, and returns their
    /// number.
    int lose_up_to(int losses, Id prize) {
        std::vector<Id> rooms(10);
        std::ranges::generate(rooms, [&] { return make(room); });
        int tries = 0;
        world.run([&](Job& job) {
            if (const Id next = rooms.at(static_cast<std::size_t>(tries)); tries++ < losses) {
                kernel::Lock& lock = world.server().core().registry.find(next)->lock;
                // The job that made the room replies before it lets go.
                ASSERT_TRUE(eventually([&] { return lock.try_take(kernel::Mode::exclusive); }));
                const auto give_back = [](kernel::Lock* held) {
                    held->release(kernel::Mode::exclusive);
                };
                const std::unique_ptr<kernel::Lock, decltype(give_back)> held{&lock};
                job.entity(next).get(size);
            }
            append(job.entity(prize), "won");
        });
        return tries;
    }

    Gate gate;
    std::future<std::string> held;
};

TEST_F(Locks, OneLockCoversAllThatARoomHoldsAndWaitingBlocksNoWorker) {
    const Id hall = make(room);
    const Id deep = make(box, make(box, hall));
    const Id annex = make(room, hall);
    hold(hall);
    std::vector<std::future<std::string>> waiters;
    for (int i = 0; i < 10; ++i) {
        waiters.push_back(world.submit("say", {deep, cat(i)}));
        await_parked(i + 1);
    }
    EXPECT_EQ(world.submit("say", {annex, "free"}).get(), "");
    gate.open();
    for (auto& waiter : waiters) EXPECT_EQ(waiter.get(), "");
    EXPECT_EQ(read(deep, note), "0123456789");
    world.settle();
    EXPECT_EQ(world.usage("say")["retries"].as_int(), 10);
    EXPECT_EQ(world.usage("say")["jobs"].as_int(), 11);
    EXPECT_GT(world.usage("say")["lock_wait_ms"].as_real(), 0);
}

TEST_F(Locks, ReadersShareButNeverJumpAWaitingWriter) {
    const Id hall = make(room);
    hold(hall, false);
    EXPECT_EQ(world.submit("peek", {hall}).get(), "");
    auto upgrader =
        std::async([&] { world.run([&](Job& job) { append(job.entity(hall), "written"); }); });
    await_parked(1);
    auto late_reader = std::async([&] { return read(hall, note); });
    await_parked(2);
    gate.open();
    upgrader.get();
    EXPECT_EQ(late_reader.get(), "written");
}

TEST_F(Locks, AWaitingJobHoldsNothingAndItsRetryDrawsTheSameNumbers) {
    const Id first = make(room);
    const Id busy = make(room);
    hold(busy);
    std::vector<std::int64_t> draws;
    auto widening = std::async([&] {
        world.run([&](Job& job) {
            draws.push_back(job.random(0, std::int64_t{1} << 60));
            append(job.entity(first), "once");
            try {
                append(job.entity(busy), "too");
            } catch (...) {  // NOLINT(*-empty-catch): swallowing an abort must achieve nothing.
            }
        });
    });
    await_parked(1);
    EXPECT_EQ(world.server().core().registry.find(first)->lock.writer(), 0U);
    gate.open();
    widening.get();
    EXPECT_EQ(read(first, note), "once");
    EXPECT_EQ(read(busy, note), "held too");
    ASSERT_EQ(draws.size(), 2U);
    EXPECT_EQ(draws[0], draws[1]);
}

TEST_F(Locks, AGrantedJobFindsItsEntityWhereItHasMoved) {
    const Id hall = make(room);
    const Id other = make(room);
    const Id crate = make(box, hall);
    auto mover = std::async([&] {
        world.run([&](Job& job) {
            job.entity(crate).get(size);
            append(job.entity(crate), "moved ");
            gate.wait();
            job.entity(crate).move_to(job.entity(other));
        });
    });
    gate.await_arrival();
    auto waiter = world.submit("say", {crate, "found"});
    await_parked(1);
    gate.open();
    mover.get();
    EXPECT_EQ(waiter.get(), "");
    EXPECT_EQ(read(crate, note), "moved found");
}

TEST_F(Locks, AJobThatKeepsLosingRunsAloneAndFinishes) {
    const Id hall = make(room);
    EXPECT_EQ(lose_up_to(100, hall), 7);
    EXPECT_EQ(read(hall, note), "won");
}

TEST_F(Locks, AJobThatWantsToRunAloneDoesNotStopTheWorldBehindAStuckOne) {
    const Id hall = make(room);
    hold(make(room));
    EXPECT_EQ(lose_up_to(8, hall), 9);
    EXPECT_EQ(read(hall, note), "won");
    gate.open();
}

class StuckLocks : public Locks {
protected:
    StuckLocks() : Locks("workers: 2\njob_warning_ms: 50") {}
};

TEST_F(StuckLocks, AJobBehindAStuckOneStopsKeepingOthersFromItsOtherLocks) {
    const std::array rooms{make(room), make(room)};
    hold(rooms[0]);
    auto needing = std::async([&] {
        world.run([&](Job& job) {
            job.need({job.entity(rooms[0]), job.entity(rooms[1])});
            append(job.entity(rooms[1]), "last");
        });
    });
    await_parked(1);
    EXPECT_EQ(world.submit("say", {rooms[1], "first "}).get(), "");
    gate.open();
    needing.get();
    EXPECT_EQ(read(rooms[1], note), "first last");
}

TEST_F(StuckLocks, WhatAStuckWorkerHasQueuedRunsThoughTheOtherIsNeverIdle) {
    static constexpr Operation<void(Entity)> churn{"churn"};
    static constexpr Operation<void(Entity)> stick{"stick"};
    std::atomic<bool> done{false};
    world.install("m", [&](Module& module) {
        module.provide(churn, [&](Job& job, Entity self) {
            if (!done) job.post({}, churn, self);
        });
        module.provide(stick, [&](Job&, Entity) { gate.wait(); });
    });
    const std::array rooms{make(room), make(room)};
    world.run([&](Job& job) {
        for (int i = 0; i < 200; ++i) job.post({}, churn, job.create(room));
    });
    world.run([&](Job& job) {
        job.post({}, stick, job.entity(rooms[0]));
        job.post({}, say, job.entity(rooms[1]), "ran");
    });
    gate.await_arrival();
    EXPECT_TRUE(eventually([&] { return read(rooms[1], note) == "ran"; }));
    done = true;
    gate.open();
    world.settle();
}

TEST_F(Locks, NeedWidensInOneStep) {
    const std::array rooms{make(room), make(room)};
    hold(rooms[0]);
    auto needing = std::async([&] {
        world.run([&](Job& job) { job.need({job.entity(rooms[0]), job.entity(rooms[1])}); });
    });
    await_parked(1);
    auto behind = world.submit("say", {rooms[1], "later"});
    await_parked(2);
    gate.open();
    needing.get();
    EXPECT_EQ(behind.get(), "");
}

TEST_F(Locks, ALaneKeepsItsOrderThroughRetries) {
    const Id busy = make(room);
    const Id free = make(room);
    hold(busy);
    auto first = world.submit("say", {busy, "first"}, 7);
    auto second = world.submit("say", {free, "second"}, 7);
    await_parked(1);
    EXPECT_EQ(world.submit("say", {free, "other lane "}, 8).get(), "");
    gate.open();
    EXPECT_EQ(first.get(), "");
    EXPECT_EQ(second.get(), "");
    EXPECT_EQ(read(free, note), "other lane second");
}

TEST_F(Locks, ShutdownReleasesParkedJobs) {
    const Id hall = make(room);
    hold(hall);
    auto parked = world.submit("say", {hall, "never"}, 1);
    auto behind = world.submit("say", {hall, "never"}, 1);
    await_parked(1);
    auto stopped = std::async([&] { return world.server().stop(); });
    ASSERT_TRUE(
        eventually([&] { return world.submit("peek", {STRAKE_WORLD_ID}).get() == "stopping"; }));
    gate.open();
    EXPECT_TRUE(stopped.get());
    EXPECT_EQ(parked.get(), "stopping");
    EXPECT_EQ(behind.get(), "stopping");
}

class Scheduler : public Locks {
protected:
    Scheduler() : Locks("workers: 1") {}
};

TEST_F(Scheduler, HighPriorityGoesFirstButStarvesNobody) {
    world.run([](Job& job) {
        for (const auto& [priority, text] :
             {std::pair{Priority::low, "l"}, {Priority::normal, "n"}, {Priority::high, "H"}}) {
            for (int i = 0; i < 100; ++i) job.post({.priority = priority}, say, job.world(), text);
        }
    });
    world.settle();
    const std::string first = read(STRAKE_WORLD_ID, note).substr(0, 64);
    EXPECT_EQ(occurrences(first, "H"), 48U);
    EXPECT_EQ(occurrences(first, "n"), 12U);
    EXPECT_EQ(occurrences(first, "l"), 4U);
}

TEST_F(Scheduler, AKeyedJobIsReplacedCancelledAndWoken) {
    const Id bell = make(box);
    const auto set = [&](const char* key, int delay, const char* text,
                         Storage storage = Storage::none) {
        world.run([&](Job& job) {
            job.schedule({Millis{delay}, key, storage}, say, job.entity(bell), text);
        });
    };
    set("a", 10, "replaced ");
    set("a", 30, "a ", Storage::durable);
    set("b", 20, "cancelled ");
    set("c", 9000, "c ");
    world.run([&](Job& job) {
        job.post({.delay = Millis{25}}, say, job.entity(bell), "plain ");
        EXPECT_EQ(job.due(job.entity(bell), "a"), Millis{30});
        EXPECT_TRUE(job.cancel(job.entity(bell), "b"));
        EXPECT_FALSE(job.cancel(job.entity(bell), "b"));
        EXPECT_TRUE(job.wake(job.entity(bell), "c"));
    });
    world.advance(Millis{29});
    EXPECT_EQ(read(bell, note), "c plain ");
    world.advance(Millis{10'000});
    EXPECT_EQ(read(bell, note), "c plain a ");
    EXPECT_EQ(world.jobs("timers"), 0);
}

TEST_F(Locks, ATimerCancelledWhileItWaitsForItsLockDoesNotRun) {
    const Id bell = make(box);
    world.run([&](Job& job) { job.schedule({Millis{10}}, say, job.entity(bell), "rang"); });
    auto canceller = std::async([&] {
        world.run([&](Job& job) {
            job.cancel(job.entity(bell), "say");
            gate.wait();
        });
    });
    gate.await_arrival();
    world.set_clock(Millis{10});
    await_parked(1);
    gate.open();
    canceller.get();
    world.settle();
    EXPECT_EQ(read(bell, note), "");
}

TEST_F(Scheduler, TimersEndWithTheirSubjectAndAFaultingOneFiresOnce) {
    static constexpr Operation<void(Entity)> explode{"explode"};
    world.install("m", [](Module& module) {
        module.provide(explode, [](Job&, Entity) { throw std::runtime_error("a bug"); });
    });
    const Id bell = make(box);
    world.run([&](Job& job) {
        job.schedule({Millis{10}}, explode, job.entity(bell));
        job.schedule({Millis{10}}, explode, job.world());
    });
    world.run([&](Job& job) { job.entity(bell).destroy(); });
    EXPECT_EQ(world.jobs("timers"), 1);
    world.advance(Millis{100});
    EXPECT_EQ(world.usage("explode")["faults"].as_int(), 1);
    EXPECT_FALSE(world.run([](Job& job) { return job.due(job.world(), "explode").has_value(); }));
}

TEST(Quiescence, FreezesGameTimeKeepsDelaysAndUnwindsAfterAThrow) {
    KernelWorld world{"workers: 2", KernelWorld::Time::real};
    kernel::Core& core = world.server().core();
    std::atomic<std::int64_t> rang_at{-1};
    static constexpr Operation<void(Entity)> ring{"ring"};
    world.install("m", [&](Module& module) {
        module.provide(ring, [&](Job& job, Entity) { rang_at = job.now().count(); });
    });
    const auto behind = [&] {
        return (kernel::steady_nanoseconds() / 1'000'000) - core.clock.now_ms();
    };
    const std::int64_t behind_before = behind();
    std::int64_t frozen = 0;
    const auto pause = [&] {
        frozen = core.clock.now_ms();
        const strake_value subject = View{STRAKE_WORLD_ID}.raw();
        core.scheduler.submit_at(
            {frozen + 20},
            std::make_unique<kernel::Job>(kernel::Job::Kind::call, core.symbols.find(ring.name), 0,
                                          std::span{&subject, 1}));
        ASSERT_TRUE(eventually([&] { return behind() > behind_before + 100; }));
        EXPECT_EQ(core.clock.now_ms(), frozen);
        EXPECT_EQ(rang_at, -1);
        throw std::runtime_error("the callback fails");
    };
    EXPECT_THROW(core.scheduler.quiesce(std::chrono::minutes{1}, pause), std::runtime_error);
    ASSERT_TRUE(eventually([&] { return rang_at != -1; }));
    EXPECT_GE(rang_at, frozen + 20);
    EXPECT_GE(behind(), behind_before + 99);
}

class Systems : public Boxes {
protected:
    using Boxes::Boxes;
    Systems() = default;
    void run_system(const System& system, const std::function<void(Job&, Entity)>& body) {
        world.install("system", [&](Module& module) { module.run(system, box, body); });
    }
    static void count(Job& /*job*/, Entity entity) { entity.set(size, entity.get(size) + 1); }
    static void burn(Millis time) {
        for (const auto end = kernel::Steady::now() + time; kernel::Steady::now() < end;)
            std::this_thread::yield();
    }
    static constexpr Millis ample{3'600'000};
};

TEST_F(Systems, VisitEveryEntityOnceAPeriodWhetherFastOrSlow) {
    std::vector<Id> boxes(300);
    std::ranges::generate(boxes, [&] { return make(box); });
    world.install("system", [](Module& module) {
        module.run({"fast", Millis{33}, ample}, box, count);
        module.run({"slow", Millis{60'000}, ample}, room, count);
    });
    const Id hall = make(room);
    world.advance(Millis{329});
    for (const Id id : boxes) ASSERT_EQ(read(id, size), 10);
    for (const Id id : boxes) world.run([&](Job& job) { job.entity(id).destroy(); });
    const int before = read(hall, size);
    world.advance(Millis{180'000});
    EXPECT_EQ(read(hall, size) - before, 3);
}

class SerialSystems : public Systems {
protected:
    SerialSystems() : Systems("workers: 1") {}
};

TEST_F(SerialSystems, ResumeAtTheirCursorWhenTheBudgetIsSpent) {
    std::vector<Id> boxes(30);
    std::ranges::generate(boxes, [&] { return make(box); });
    const auto visits = [&] {
        std::vector<int> all;
        all.reserve(boxes.size());
        for (const Id id : boxes) all.push_back(read(id, size));
        return all;
    };
    run_system({"heavy", Millis{1000}, Millis{100}}, [](Job& job, Entity entity) {
        burn(Millis{10});
        count(job, entity);
    });
    world.settle();
    EXPECT_EQ(visits().front(), 1);
    EXPECT_EQ(visits().back(), 0);
    while (visits().back() == 0) world.advance(Millis{1000});
    EXPECT_EQ(visits(), std::vector<int>(30, 1));
}

TEST_F(Systems, GoOnElsewhereWhileOneLockIsHeld) {
    const Id busy = make(room);
    const Id behind = make(box, busy);
    const Id free = make(box, make(room));
    run_system({"visit", Millis{100}, ample}, count);
    world.settle();
    Gate gate;
    auto holder = std::async([&] {
        world.run([&](Job& job) {
            append(job.entity(busy), "held");
            gate.wait();
        });
    });
    gate.await_arrival();
    for (const int period : {1, 2}) {
        world.set_clock(Millis{100 * period});
        EXPECT_TRUE(eventually(
            [&] { return read(free, size) == 1 + period && world.jobs("timers") == 1; }));
    }
    gate.open();
    holder.get();
    world.settle();
    EXPECT_EQ(read(behind, size), 3);
}

TEST_F(Systems, OneBadEntityCostsOnlyItsOwnTransaction) {
    const std::array boxes{make(box), make(box), make(box)};
    run_system({"picky", Millis{100}, ample}, [&](Job& job, Entity entity) {
        count(job, entity);
        if (entity.id() == boxes[1]) throw std::runtime_error("a bug");
    });
    world.advance(Millis{950});
    EXPECT_EQ(read(boxes[1], size), 0);
    EXPECT_EQ(read(boxes[2], size), 10);
}

TEST_F(Systems, OneThatKeepsFaultingIsPausedReportedAndRestartedWithBackOff) {
    const Id crate = make(box);
    std::vector<std::int64_t> times;
    run_system({"flaky", Millis{100}, ample}, [&](Job& job, Entity entity) {
        times.push_back(job.now().count());
        if (job.now() < Millis{4000}) throw std::runtime_error("a bug");
        count(job, entity);
    });
    world.advance(Millis{7750});
    EXPECT_EQ(times, (std::vector<std::int64_t>{0, 100, 200, 1300, 3400, 7500, 7600, 7700}));
    EXPECT_EQ(read(crate, size), 3);
    EXPECT_TRUE(has(world.log(), "system 'flaky' keeps faulting; paused for 4000 ms"));
}

TEST_F(Systems, OneThatKeepsOverrunningIsPausedUntilItsCodeIsSwapped) {
    const std::array boxes{make(box)};
    run_system({"slow", Millis{100}, Millis{1}}, [](Job&, Entity) { burn(Millis{2}); });
    world.advance(Millis{900});
    EXPECT_EQ(world.usage("slow")["jobs"].as_int(), 3);
    EXPECT_TRUE(has(world.log(), "system 'slow' keeps overrunning; paused for 1000 ms"));
    run_system({"slow", Millis{100}, ample}, count);
    world.advance(Millis{150});
    EXPECT_EQ(read(boxes[0], size), 2);
}

class Watchdog : public ::testing::Test {
protected:
    static std::string config(const std::string& limits) {
        return "workers: 2\nmodules: {probe: }\n" + limits;
    }
};

TEST_F(Watchdog, AbortsAJobAtItsDeadlineAndUndoesIt) {
    KernelWorld world{config("job_deadline_ms: 1500")};
    EXPECT_EQ(failure_message([&] { world.admin("probe.spin"); }),
              "'probe.spin' ran past its deadline and was undone");
    EXPECT_EQ(world.admin("entities.get", {{"id", 1}})["properties"].size(), 0U);
    EXPECT_TRUE(has(world.log(), "[probe] fault 1 in 'probe.spin': it ran past its deadline"));
}

TEST_F(Watchdog, NamesAStuckJobWhileTheWorldGoesOnAndASwapTimesOut) {
    KernelWorld world{config(
        "job_warning_ms: 50\nswap_deadline_ms: 200\njob_deadline_ms: 200000\njob_exit_ms: 250000")};
    auto stuck = world.submit("probe.hang", {world.folder() / "release"});
    ASSERT_TRUE(eventually(
        [&] { return has(world.log(), "'probe.hang' of module 'probe' has been running for"); }));
    EXPECT_TRUE(
        has(to_json(world.admin("status")["jobs"]["stuck"]), "'probe.hang' of module 'probe'"));

    EXPECT_EQ(failure_message([&] { world.reload("probe", module_file("probe_2")); }),
              "the world did not come to rest in 200 ms: 'probe.hang' of module 'probe' is still "
              "running");
    EXPECT_EQ(world.admin("probe.version").as_int(), 1);
    world.admin("probe.emit");
    EXPECT_TRUE(eventually([&] { return world.admin("status")["probe.counted"].as_int() == 1; }));

    world.folder().write("release", "");
    EXPECT_EQ(stuck.get(), "");
}

TEST_F(Scheduler, AnIdleWorkerTakesNoTurnsUntilATimerIsDue) {
    world.run([](Job& job) { job.schedule({Millis{5000}}, say, job.world(), "late"); });
    world.settle();
    const auto& turns = world.server().core().scheduler.workers().front().turns;
    const std::uint64_t before = turns;
    world.advance(Millis{4999});
    EXPECT_EQ(turns, before);
    world.advance(Millis{1});
    EXPECT_GT(turns, before);
}

TEST_F(Scheduler, TimeAndFaultsAreChargedToTheHandlerAndModuleThatIncurredThem) {
    world.install("listener", [](Module& module) {
        module.on(entities::created, [](Job&, Entity) { throw std::runtime_error("a bug"); });
    });
    world.install("maker", [](Module& module) {
        module.provide("make", [](Job& job) { job.call(say, job.create(box), "hello"); }, {});
    });
    for (int i = 0; i < 2; ++i) world.admin("make");
    world.settle();
    const auto counts = [&](const char* handler) {
        const Value row = world.usage(handler);
        EXPECT_GT(row["time_ms"].as_real(), 0);
        return cat(row["module"].as_text(), " ",
                   to_json(Value::list({row["jobs"], row["calls"], row["faults"]})));
    };
    EXPECT_EQ(counts("make"), "maker [2,2,0]");
    EXPECT_EQ(counts("say"), "locks [0,2,0]");
    EXPECT_EQ(counts("entities.created in listener"), "listener [0,2,2]");
    EXPECT_EQ(world.admin("modules.usage").size(), 3U);
}

TEST(Tasks, HaveAnIdProgressAndCancellation) {
    KernelWorld world{"modules: {probe: }"};
    auto waiting = world.submit("probe.wait", {"/nonexistent"});
    Value row;
    ASSERT_TRUE(eventually([&] {
        const Value all = world.admin("tasks.list");
        if (all.size() == 1) row = all.at(0);
        return row["progress"] == View{0.5};
    }));
    EXPECT_EQ(row["name"].as_text(), "probe.wait");
    world.admin("tasks.cancel", {{"id", row["id"]}});
    EXPECT_EQ(waiting.get(), "cancelled");
    EXPECT_EQ(refusal_code([&] { world.admin("tasks.cancel", {{"id", 999}}); }), "unknown_task");
}

TEST(Tasks, AFloodOfOneNameLeavesOthersTheirTurn) {
    KernelWorld world{"modules: {probe: }"};
    std::future<std::string> last;
    for (int i = 0; i < 1100; ++i) last = world.submit("probe.wait", {"/nonexistent"});
    EXPECT_EQ(last.get(), "busy");
    std::future<std::string> other = world.submit("probe.ignore", {"/"});
    // Those that run, and the one whose turn comes first.
    const Value all = world.admin("tasks.list");
    for (std::size_t i = 0; i < 3 && all.at(i)["name"] == View{"probe.wait"}; ++i) {
        world.admin("tasks.cancel", {{"id", all.at(i)["id"]}});
    }
    EXPECT_EQ(other.get(), "");
}

TEST(Tasks, AFullQueueRefusesMoreAndStarvesNeitherAdminsNorShutdown) {
    KernelWorld world{"modules: {probe: }"};
    std::future<std::string> last;
    for (std::size_t i = 0; i < kernel::Tasks::max_waiting + 3; ++i)
        last = world.submit("probe.wait", {"/nonexistent"});
    EXPECT_EQ(last.get(), "busy");
    world.reload("probe");
    EXPECT_EQ(world.admin("probe.wait", {{"until_file", "/"}}).as_int(), 1);
}

}  // namespace
