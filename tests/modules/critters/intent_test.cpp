#include <random>

#include "pitch.hpp"

namespace strake::testing {
namespace {

using Intent = Pitch;

TEST_F(Intent, RepeatingARequestChangesNothing) {
    const Entity critter = start_walking();
    const WalkPlan plan = plan_of(critter);
    while (now() < plan.end()) {
        ASSERT_TRUE(walk(critter, {20, 10}));
        ASSERT_EQ(plan_of(critter), plan);
        world->advance(13ms);
    }
    expect_resting(critter, {20, 10});
}

TEST_F(Intent, SteeringOftenLosesNoSpeed) {
    open();
    const Entity critter = walker({0, 10});
    for (int i = 0; i < 100; ++i) {
        walk(critter, {30 + (i % 2), 10});
        world->advance(13ms);
    }
    EXPECT_EQ(pose_of(critter), (Pose{{13, 10}, {}, 90}));
}

TEST_F(Intent, ARequestFromBeforeATeleportIsIgnored) {
    const Entity critter = start_walking();
    const std::int64_t known = get(critter, critters::resets);
    call(critters::transfer, critter, map, Cell{30, 30});
    EXPECT_FALSE(call(critters::walk, critter, Cell{4, 10}, Offset{}, known));
    expect_resting(critter, {30, 30});
    EXPECT_TRUE(call(critters::walk, critter, Cell{4, 10}, Offset{}, known + 1));
}

TEST_F(Intent, AnArrivalCatchesUpByHalfTheRoundTripWithinACap) {
    const std::vector<std::pair<Millis, Millis>> bounds{{0ms, 50ms}, {200ms, 150ms}, {1h, 250ms}};
    for (const auto& [round_trip, bound] : bounds) {
        const Entity critter = start_walking();
        set(critter, critters::round_trip, round_trip);
        world->advance(plan_of(critter).end() - now() - bound - 1ms);
        EXPECT_FALSE(call(critters::arrive, critter, Cell{20, 10}));
        world->advance(1ms);
        EXPECT_FALSE(call(critters::arrive, critter, Cell{19, 10})) << "another walk's end";
        EXPECT_TRUE(get(critter, critters::plan));
        set(critter, referee::forbidden, "walk");
        EXPECT_TRUE(call(critters::arrive, critter, Cell{20, 10}));
        expect_resting(critter, {20, 10});
        EXPECT_EQ(diary().size(), 18U) << "every step, and the end";
        EXPECT_TRUE(call(critters::arrive, critter, Cell{20, 10}));
    }
}

TEST_F(Intent, CatchingUpPassesNoTrapOrWall) {
    for (const bool trap : {true, false}) {
        const Entity critter = start_walking();
        set(critter, critters::round_trip, 400ms);
        world->advance(1430ms);
        if (trap) lay_trap("stop", {19, 10});
        if (!trap) call(maps::block, map, Cell{20, 10}, closed_to_walking);
        EXPECT_FALSE(call(critters::arrive, critter, Cell{20, 10}));
        EXPECT_EQ(cell_of(critter), (Cell{19, 10}));
    }
}

TEST_F(Intent, TheTimeCaughtUpIsTakenFromTheNextWalk) {
    open();
    const Entity critter = walker({0, 10});
    set(critter, critters::round_trip, 400ms);
    for (int x = 1; x <= 3; ++x) {
        walk(critter, {x, 10});
        EXPECT_EQ(call(critters::arrive, critter, Cell{x, 10}), x <= 2);
    }
    EXPECT_EQ(plan_of(critter).end() - now(), 300ms);
}

TEST_F(Intent, AStopCloseByOnTheRouteIsTakenAtOnce) {
    for (const Pose& at :
         {Pose{{3, 10}, {-100, 0}, 10}, Pose{{4, 10}, {100, 0}, 20}, Pose{{2, 10}, {300, 0}, 30}}) {
        const Entity critter = start_walking();
        set(critter, critters::round_trip, 100ms);
        EXPECT_TRUE(call(critters::stop, critter, at.cell, at.offset, at.facing));
        expect_resting(critter, at.cell, at.offset);
        EXPECT_EQ(pose_of(critter), at);
        EXPECT_EQ(diary().back(), "a ended: stopped");
    }
}

TEST_F(Intent, AStopFarAlongTheRouteIsWalkedTo) {
    for (const auto& [x, time] : {std::pair{15, 1190ms}, {0, 310ms}}) {
        const Entity critter = start_walking();
        EXPECT_TRUE(call(critters::stop, critter, Cell{x, 10}, Offset{100, 0}, 45));
        world->advance(time - 1ms);
        EXPECT_TRUE(get(critter, critters::plan));
        world->advance(1ms);
        expect_resting(critter, {x, 10}, {100, 0});
        EXPECT_EQ(get(critter, critters::facing), 45);
    }
}

TEST_F(Intent, AStopBesideTheRouteIsNormalisedButNeverIntoAWall) {
    for (const bool closed : {false, true}) {
        const Entity critter = start_walking();
        if (closed) call(maps::block, map, Cell{3, 11}, closed_to_walking);
        EXPECT_TRUE(call(critters::stop, critter, Cell{3, 10}, Offset{0, 800}));
        world->advance(1s);
        expect_resting(critter, {3, closed ? 10 : 11}, {0, closed ? max_goal_offset : -200});
    }
}

TEST_F(Intent, AStopThatCannotBeReconciledLeavesTheServersPlace) {
    for (const Cell at : {Cell{3, 13}, Cell{30, 10}, Cell{INT32_MAX, INT32_MIN}, Cell{3, 11}}) {
        const Entity critter = start_walking();
        call(maps::block, map, Cell{3, 11}, closed_to_walking);
        EXPECT_FALSE(call(critters::stop, critter, at));
        expect_resting(critter, {3, 10}, {200, 0});
        EXPECT_FALSE(call(critters::stop, critter, Cell{4, 10})) << "a stop starts no walk";
        expect_resting(critter, {3, 10}, {200, 0});
    }
}

TEST_F(Intent, TheGameMayAdjustOrVetoAFacingButNotAStop) {
    const Entity critter = start_walking();
    call(critters::face, critter, 273);
    world->advance(100ms);
    EXPECT_EQ(pose_of(critter), (Pose{{4, 10}, {200, 0}, 270}));
    EXPECT_REFUSED(call(critters::face, critter, 360), "bad_facing");
    set(critter, referee::forbidden, "face");
    EXPECT_REFUSED(call(critters::face, critter, 0), "forbidden");
    EXPECT_TRUE(call(critters::stop, critter, Cell{4, 10}, Offset{200, 0}, 0));
    EXPECT_EQ(get(critter, critters::facing), 270);
    set(critter, referee::forbidden, "");
    call(critters::face, critter, 15);
    EXPECT_EQ(get(critter, critters::facing), 15);
}

TEST_F(Intent, HasteIsNeverTakenForCheating) {
    open();
    const Entity critter = walker({0, 10});
    set(critter, referee::haste, 10);
    for (int x = 10; x <= 50; x += 10) {
        ASSERT_TRUE(walk(critter, {x, 10}));
        world->advance(100ms);
        ASSERT_TRUE(call(critters::arrive, critter, Cell{x, 10}));
    }
}

TEST_F(Intent, RequestsBunchedByALagSpikeLoseNoWalk) {
    open();
    const Entity critter = walker({0, 10});
    EXPECT_TRUE(walk(critter, {10, 10}));
    EXPECT_FALSE(call(critters::arrive, critter, Cell{10, 10}));
    EXPECT_TRUE(walk(critter, {30, 10}));
    EXPECT_TRUE(call(critters::stop, critter, Cell{20, 10}, Offset{-300, 0}));
    world->advance(1970ms);
    expect_resting(critter, {20, 10}, {-300, 0});
}

/// One request, chosen to get to the right as fast as can be.
void push_ahead(Job& job, Entity critter, std::mt19937 random) {
    const auto below = [&](unsigned count) { return static_cast<int>(random() % count); };
    const Pose here = job.call(critters::pose, critter);
    const Cell ahead{here.cell.x + below(3), here.cell.y + (below(8) == 0 ? below(3) - 1 : 0)};
    const Offset beyond{below(1500) - 300, below(6) == 0 ? below(600) - 300 : 0};
    const int kind = below(8);
    if (kind < 6) job.call(critters::walk, critter, ahead, kind < 3 ? beyond : Offset{});
    if (kind == 6) job.call(critters::face, critter, below(360));
    if (below(2) == 0) job.call(critters::arrive, critter, ahead);
    if (below(3) == 0) job.call(critters::stop, critter, ahead, below(2) == 0 ? beyond : Offset{});
    if (!critter.get(critters::plan)) job.call(critters::walk, critter, Cell{59, here.cell.y});
}

TEST_F(Intent, NoMixOfRequestsGetsFurtherAheadThanOneCatchUp) {
    open();
    for (unsigned seed = 1; seed <= 4; ++seed) {
        std::mt19937 random{seed};
        const Entity critter = walker({0, 20});
        set(critter, critters::round_trip, 1h);
        const Millis began = now();
        for (int round = 0; round < 400; ++round) {
            random.discard(20);
            const Pose at = world->run([&](Job& job) {
                push_ahead(job, job.entity(critter.id()), random);
                return job.call(critters::pose, critter);
            });
            const Millis earned = now() - began + 250ms;
            ASSERT_LE((at.cell.x * 1000) + at.offset.x, earned.count() * 10) << "seed " << seed;
            world->advance(10ms);
        }
        EXPECT_GT(cell_of(critter).x, 15) << "the requests should be a fair try";
    }
}

}  // namespace
}  // namespace strake::testing
