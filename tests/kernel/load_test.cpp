// What the kernel and the SDK's systems do when there is too much work, or none.
#include <algorithm>

#include <strake/scope.hpp>

#include "boxes.hpp"
#include "kernel/steps.hpp"
#include "support/process.hpp"
#include "support/strain.hpp"

namespace {
using namespace support;

class Loads : public Boxes {
protected:
    explicit Loads(const std::string& config = "workers: 1") : Boxes(config) {}

    static void count(Job& /*job*/, Entity entity) { entity.set(size, entity.get(size) + 1); }
    int visits_within(Id id, Millis time) {
        const int before = read(id, size);
        world.advance(time);
        return read(id, size) - before;
    }
    Load load() { return decode<Load>(world.admin("status")["load"]); }
    kernel::Core& core() { return world.server().core(); }

    static constexpr Millis ample{3'600'000};
};

TEST_F(Loads, AnIdleServerIsNotProbedAndOneHiccupSlowsNothing) {
    for (int look = 0; look < 5; ++look) core().load.look();
    world.settle();
    EXPECT_TRUE(world.usage("kernel.probe").is_nil());
    strain_until(world, [](Load now) { return now.wait > Millis{0}; });
    EXPECT_EQ(load().wait, Millis{50});
    EXPECT_EQ(load().slowdown, 1);
}

TEST_F(Loads, OnlyLowPrioritySlowsDownAndAllTheWayBeforeTheServerIsOverloaded) {
    const Id idler = make(box);
    const Id worker = make(room);
    world.install("system", [](Module& module) {
        module.run({"low", Millis{100}, ample}, box, count);
        module.run({"normal", Millis{100}, ample, Priority::normal}, room, count);
    });
    strain_until(world, [](Load now) { return now.slowdown >= 2; });
    EXPECT_FALSE(load().overloaded);
    strain_until(world, [](Load now) { return now.overloaded; });
    EXPECT_EQ(load().slowdown, Load::max_slowdown);
    EXPECT_TRUE(has(world.log(), "the server is overloaded: jobs wait 50 ms"));
    world.advance(Millis{3200});
    EXPECT_EQ(visits_within(idler, Millis{3200}), 2);
    EXPECT_EQ(visits_within(worker, Millis{3200}), 32);

    relax_until(world, [](Load now) { return !now.overloaded; });
    EXPECT_GT(load().slowdown, 2) << "the door opens before the systems are back to speed";
    relax_until(world, [](Load now) { return now.slowdown == 1; });
    world.advance(Millis{3200});
    EXPECT_EQ(visits_within(idler, Millis{3200}), 32);
}

TEST_F(Loads, ACheckpointQueuesOneBatchAtATimeAndReachesEveryEntity) {
    core().journal.resume(0);
    core().journal.acknowledge(core().journal.append_mark());
    const auto boxes = world.run([](Job& job) {
        for (int made = 0; made < 1200; ++made) job.create(box, {}, job.world());
        return job.world().children(box);
    });
    world.run([&](Job& job) {
        for (const Entity each : boxes) append(job.entity(each.id()), "lazy");
    });
    kernel::Checkpointer checkpointer{core()};
    core().scheduler.set_manual(true);
    for (int tick = 0; tick < 1000; ++tick) checkpointer.tick();
    EXPECT_EQ(world.jobs("ready"), 512 + 1) << "a batch, and the job that marks its end";
    core().scheduler.set_manual(false);
    for (int tick = 0; tick < 2; ++tick) {
        world.settle();
        EXPECT_FALSE(core().journal.dirty().empty());
        checkpointer.tick();
    }
    world.settle();
    EXPECT_TRUE(core().journal.dirty().empty());
    core().journal.abandon();
}

TEST_F(Loads, AStartingModuleOutwaitsALongQueueButNotAStall) {
    world.install("starter", [](Module& module) {
        module.on_activate([](Task& task) { task.run([](Job&) {}); });
    });
    const auto activate = [&] {
        return refusal_code([&] {
            kernel::run_step(*core().bindings()->image("starter"), STRAKE_STEP_ACTIVATE,
                             {.patience = Millis{1}});
        });
    };
    core().scheduler.set_manual(true);
    auto activation = std::async(std::launch::async, activate);
    EXPECT_EQ(activation.wait_for(Millis{50}), std::future_status::timeout);
    core().scheduler.set_manual(false);
    EXPECT_EQ(activation.get(), "");

    core().scheduler.press(true);
    EXPECT_EQ(activate(), "busy");
    core().scheduler.press(false);
}

class ContendedLoads : public Loads {
protected:
    ContendedLoads()
        : Loads(
              "workers: 2\njob_warning_ms: 200000\njob_deadline_ms: 200000\ncheckpoint_ms: "
              "200000") {}

    void hold(Id id) {
        holder = std::async(std::launch::async, [this, id] {
            world.run([&](Job& job) {
                append(job.entity(id), "held");
                gate.wait();
            });
        });
        gate.await_arrival();
    }
    void release() {
        gate.open();
        holder.get();
        world.settle();
    }

    Gate gate;
    std::future<void> holder;
};

TEST_F(ContendedLoads, VisitsThatCannotRunDoNotPileUpAndTheirWaitIsLoad) {
    const Id hall = make(room);
    world.run([&](Job& job) {
        for (int made = 0; made < 1000; ++made) job.create(box, {}, job.entity(hall));
    });
    world.install("system",
                  [](Module& module) { module.run({"visit", Millis{100}, ample}, box, count); });
    world.settle();
    hold(hall);
    for (int period = 1; period <= 8; ++period) {
        world.set_clock(Millis{100 * period});
        // The system has the one timer, which it sets when it has posted all that it will.
        ASSERT_TRUE(eventually([&] {
            const std::int64_t due = core().scheduler.timers().next_due();
            return due > core().clock.now_ms() && due != kernel::Timers::never;
        }));
    }
    release();
    EXPECT_GE(world.usage("visit")["jobs"].as_int(), 1000 + 4096);
    EXPECT_LE(world.usage("visit")["jobs"].as_int(), 1000 + 4096 + 256);
    core().load.look();
    EXPECT_GT(load().wait, Millis{0});
    const Id last = world.run([&](Job& job) { return job.entity(hall).children().back().id(); });
    world.advance(Millis{200});
    EXPECT_EQ(visits_within(last, Millis{300}), 3);
}

TEST_F(ContendedLoads, AStuckJobDelaysOnlyTheCheckpointsUnderItsLockAndTheyDoNotPileUp) {
    core().journal.resume(0);
    core().journal.acknowledge(core().journal.append_mark());
    core().symbols.track_usage(*core().names.checkpoint);
    const Id hall = make(room, STRAKE_WORLD_ID);
    world.run([&](Job& job) {
        for (int made = 0; made < 600; ++made) job.create(box, {}, job.entity(hall));
    });
    world.run([&](Job& job) {
        for (const Entity each : job.entity(hall).children()) append(each, "lazy");
    });
    const Id elsewhere = make(room, STRAKE_WORLD_ID);
    hold(hall);
    kernel::Checkpointer checkpointer{core()};
    for (int round = 0; round < 3; ++round) {
        world.run([&](Job& job) { append(job.entity(elsewhere), "lazy"); });
        checkpointer.start_round();
        EXPECT_TRUE(eventually([&] {
            checkpointer.tick();
            return std::ranges::count(core().journal.dirty(), elsewhere) == 0;
        }));
    }
    release();
    EXPECT_EQ(core().symbols.usage(*core().names.checkpoint).runs, 600U + 3);
    core().journal.abandon();
}

constexpr Property<bool> lit{"lit"};
constexpr Notice<Entity> lighted{"lighted"};

class Scopes : public Loads {
protected:
    Scopes() {
        world.install("rooms", [](Module& module) {
            module.declare(lit);
            module.declare(lighted);
        });
    }
    void install_system() {
        world.install("system", [](Module& module) {
            run_within(module, {room, lit, lighted}, {"visit", Millis{100}, ample}, box, count);
        });
    }
    void light(Id id, bool on) {
        world.run([&](Job& job) {
            job.entity(id).set(lit, on);
            if (on) job.raise(lighted, job.entity(id));
        });
    }
};

TEST_F(Scopes, EachMemberOfAnAwakeHolderIsVisitedOnceAPeriodAndNoOther) {
    // Empty holders, and ones that span slices; the first wake before the system is there.
    std::vector<std::pair<Id, int>> expected;
    for (const int members : {0, 300, 0, 0, 1, 7}) {
        const Id awake = make(room);
        const Id asleep = make(room);
        light(awake, true);
        for (int made = 0; made < members; ++made) expected.emplace_back(make(box, awake), 5);
        expected.emplace_back(make(box, asleep), 0);
        if (members == 1) install_system();
    }
    expected.emplace_back(make(box), 0);
    world.advance(Millis{300});
    for (auto& [id, visits] : expected) visits += read(id, size);
    world.advance(Millis{500});
    for (const auto& [id, visits] : expected) ASSERT_EQ(read(id, size), visits) << id;
}

TEST_F(Scopes, AHolderThatSleepsOrIsGoneCostsNoJob) {
    install_system();
    const std::array halls{make(room), make(room)};
    const Id member = make(box, halls[0]);
    for (const Id hall : halls) light(hall, true);
    world.advance(Millis{200});
    EXPECT_EQ(visits_within(member, Millis{300}), 3);

    light(halls[0], false);
    world.run([&](Job& job) { job.entity(halls[1]).destroy(); });
    world.advance(Millis{100});
    const Value musters = world.usage("visit.muster");
    EXPECT_EQ(visits_within(member, Millis{1000}), 0);
    EXPECT_EQ(world.usage("visit.muster")["jobs"].as_int(), musters["jobs"].as_int());
    light(halls[0], true);
    EXPECT_EQ(visits_within(member, Millis{300}), 3);
}

}  // namespace
