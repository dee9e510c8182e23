#include "pitch.hpp"

namespace strake::testing {
namespace {

using critters::Outcome;
using Life = Pitch;
using Walking = Pitch;

TEST_F(Life, CreationChecksPrototypeMapAndCell) {
    open();
    EXPECT_REFUSED(call(critters::create, "coin", map), "unknown_prototype");
    EXPECT_REFUSED(call(critters::create, "", map), "unknown_prototype");
    EXPECT_REFUSED(call(critters::create, "walker", walker({0, 0})), "wrong_type");
    EXPECT_REFUSED(walker({10, 0}), "blocked");
    EXPECT_EQ(children(map, critters::type).size(), 1U);
}

TEST_F(Life, InitFindsTheCritterOnItsMapAndMayUndoIt) {
    folder.write("content/more.yaml", R"(
calf: {inherits: walker, referee.label: calf}
mayfly: {inherits: walker, referee.forbidden: init}
)");
    open();
    call(critters::create, "calf", map, Cell{2, 3});
    EXPECT_EQ(diary(), Lines{"calf init at [2, 3]"});
    EXPECT_REFUSED(call(critters::create, "mayfly", map), "destroyed");
    EXPECT_EQ(children(map, critters::type).size(), 1U);
}

TEST_F(Life, EachSpawnIsInitialisedOnce) {
    folder.write("content/more.yaml", R"(
calf: {inherits: walker, referee.label: calf}
byre: {inherits: yard, maps.spawns: [{proto: calf, at: [2, 3]}]}
)");
    open();
    call(maps::create, "byre");
    EXPECT_EQ(diary(), Lines{"calf init at [2, 3]"});
}

TEST_F(Life, FinishRunsOnceOnTheIntactCritterAndMayRefuse) {
    const Entity critter = start_walking();
    call(items::create, "coin", critter);
    call(critters::attach, walker({3, 10}), critter);
    set(critter, referee::forbidden, "finish");
    EXPECT_REFUSED(destroy(critter), "forbidden");
    set(critter, referee::forbidden, "");
    destroy(critter);
    world->advance(10s);
    EXPECT_EQ(diary(), Lines{"a finish holding 1 carrying 1"});
}

TEST_F(Life, ThoseOnADestroyedMapFinishToo) {
    destroy(holder_of(start_walking()).value_or(Entity{}));
    EXPECT_EQ(diary(), Lines{"a finish holding 0 carrying 0"});
}

TEST_F(Walking, FollowsItsOnePlanRoundAWall) {
    open();
    const Entity critter = walker({6, 0});
    ASSERT_TRUE(walk(critter, {14, 1}, Offset{100, -200}));
    const WalkPlan plan = plan_of(critter);
    for (Millis time = plan.start; time < plan.end(); time += 7ms) {
        ASSERT_EQ(cell_of(critter), plan.cell_at(time));
        ASSERT_EQ(get(critter, critters::plan), plan);
        ASSERT_EQ(get(critter, maps::position), (Cell{6, 0}));
        world->advance(7ms);
    }
    expect_resting(critter, {14, 1}, {100, -200});
    EXPECT_EQ(get(critter, critters::facing), plan.pose_at(plan.end()).facing);
}

TEST_F(Walking, OnHexesTakesSixDirections) {
    std::string tmx = tmx_from(yard_rows());
    tmx.replace(tmx.find("'orthogonal'"), 12,
                "'hexagonal' staggeraxis='y' staggerindex='odd' hexsidelength='5'");
    folder.write("yard.tmx", tmx);
    open();
    const Entity critter = walker({20, 20});
    ASSERT_TRUE(walk(critter, {22, 24}));
    world->advance(399ms);
    EXPECT_EQ(plan_of(critter).geometry, Geometry::hex_y_odd);
    world->advance(1ms);
    expect_resting(critter, {22, 24});
    EXPECT_EQ(get(critter, critters::facing), 150);
}

TEST_F(Walking, RaisesStartEachStepAndEndButNoStopBetweenTwoRoutes) {
    open();
    const Entity critter = named("a", {0, 10});
    walk(critter, {9, 10});
    world->advance(100ms);
    walk(critter, {1, 12});
    world->advance(1s);
    EXPECT_EQ(diary(), (Lines{"a started", "a [1, 10]", "a rerouted", "a [1, 11]", "a [1, 12]",
                              "a ended: arrived"}));
}

TEST_F(Walking, StopsBetweenCentresAndStartsFromThere) {
    const Entity critter = start_walking();
    EXPECT_TRUE(call(critters::stop, critter));
    expect_resting(critter, {3, 10}, {200, 0});
    EXPECT_EQ(diary(), Lines{"a ended: stopped"});
    walk(critter, {4, 10});
    EXPECT_EQ(plan_of(critter).end() - now(), 80ms);
}

TEST_F(Walking, AnOffsetIsKeptWithinItsCell) {
    open();
    const Entity critter = walker({5, 10});
    walk(critter, {5, 10}, Offset{0, INT32_MIN});
    world->advance(45ms);
    expect_resting(critter, {5, 10}, {0, -max_goal_offset});
    EXPECT_EQ(get(critter, critters::facing), 0);
}

TEST_F(Walking, ARefusedRouteStillEndsTheOldOne) {
    const std::vector<std::pair<Outcome, Cell>> cases{{Outcome::no_path, {59, 39}},
                                                      {Outcome::no_path, {INT32_MIN, INT32_MAX}},
                                                      {Outcome::there, {3, 10}},
                                                      {Outcome::no_speed, {20, 10}},
                                                      {Outcome::vetoed, {20, 10}}};
    for (const auto& [outcome, goal] : cases) {
        for (const bool by_player : {true, false}) {
            const Entity critter = start_walking();
            if (outcome == Outcome::no_speed) set(critter, critters::speed, 0);
            if (outcome == Outcome::vetoed) set(critter, referee::forbidden, "walk");
            if (by_player) {
                EXPECT_EQ(walk(critter, goal), outcome == Outcome::there);
            } else {
                EXPECT_EQ(call(critters::approach, critter, std::vector{goal}), outcome);
            }
            expect_resting(critter, {3, 10}, {200, 0});
            EXPECT_EQ(diary(), Lines{"a ended: refused"});
        }
    }
}

TEST_F(Walking, NeedsACritterOnAMap) {
    const Entity critter = start_walking();
    log_out(critter);
    EXPECT_FALSE(get(critter, critters::plan));
    EXPECT_FALSE(world->run([&](Job& job) { return job.due(critter, "critters.advance"); }));
    EXPECT_REFUSED(walk(critter, {1, 1}), "not_on_map");
    EXPECT_REFUSED(walk(call(items::create, "coin", map), {}), "wrong_type");
}

TEST_F(Walking, ApproachesTheNearestGoalAndStopsShortByTheCut) {
    open();
    const Entity critter = walker({20, 20});
    EXPECT_EQ(call(critters::approach, critter, std::vector<Cell>{{40, 20}, {20, 27}}, 2),
              Outcome::walking);
    EXPECT_EQ(plan_of(critter).steps.size(), 5U);
    world->advance(1s);
    EXPECT_EQ(call(critters::approach, critter, std::vector<Cell>{{20, 27}}, 2), Outcome::there);
    EXPECT_EQ(call(critters::approach, critter, std::vector<Cell>{}), Outcome::no_path);
}

TEST_F(Walking, FollowsAGivenPathAsFarAsItIsOpen) {
    open();
    const Entity critter = walker({8, 1});
    for (const std::vector<Cell>& bad :
         std::vector<std::vector<Cell>>{{}, {{9, 1}}, {{8, 1}, {6, 1}}, {{8, 1}, {9, 1}, {8, 1}}}) {
        EXPECT_REFUSED(call(critters::follow, critter, bad), "bad_walk");
    }
    call(critters::follow, critter, std::vector<Cell>{{8, 1}, {8, 2}, {9, 2}, {10, 2}, {11, 2}});
    world->advance(1s);
    expect_resting(critter, {9, 2});
}

TEST_F(Walking, AChangeOfSpeedKeepsPlaceAndRoute) {
    const Entity critter = start_walking();
    call(critters::set_speed, critter, 20.0);
    EXPECT_EQ(pose_of(critter), (Pose{{3, 10}, {200, 0}, 90}));
    EXPECT_EQ(plan_of(critter).end() - now(), 840ms);
    EXPECT_EQ(diary(), Lines{});
    EXPECT_REFUSED(call(critters::set_speed, critter, -1.0), "bad_speed");
    call(critters::set_speed, critter, 0.0);
    expect_resting(critter, {3, 10}, {200, 0});
}

TEST_F(Walking, APlainWriteOfTheSpeedCountsFromTheNextStep) {
    const Entity critter = start_walking();
    set(critter, critters::speed, 1);
    world->advance(30ms + 1s);
    EXPECT_EQ(pose_of(critter), (Pose{{5, 10}, {-500, 0}, 90}));
}

TEST_F(Walking, IgnoresCondition) {
    const Entity critter = start_walking();
    set(critter, critters::condition, critters::Condition::knocked_out);
    world->advance(2s);
    expect_resting(critter, {20, 10});
    set(critter, critters::condition, critters::Condition::dead);
    EXPECT_TRUE(walk(critter, {21, 10}));
    world->advance(100ms);
    expect_resting(critter, {21, 10});
}

TEST_F(Walking, OverdueStepsAreAllTakenInOrder) {
    const Entity critter = start_walking();
    fall_behind(critter, 300ms);
    EXPECT_EQ(diary(), (Lines{"a [4, 10]", "a [5, 10]", "a [6, 10]"}));
    fall_behind(critter, 1800ms);
    EXPECT_EQ(diary().size(), 15U);
    expect_resting(critter, {20, 10});
}

TEST_F(Walking, StopsWhenTheWayCloses) {
    const Entity critter = start_walking();
    set(walker({5, 10}), maps::blocks_walking, true);
    world->advance(1s);
    expect_resting(critter, {4, 10});
    EXPECT_EQ(diary(), (Lines{"a [4, 10]", "a ended: blocked"}));
}

TEST_F(Walking, AskingAgainFindsAWayRoundWhatHasClosed) {
    const Entity critter = start_walking();
    call(maps::block, map, Cell{8, 10}, closed_to_walking);
    walk(critter, {20, 10});
    world->advance(2s);
    expect_resting(critter, {20, 10});
}

TEST_F(Walking, StopsAtAWallThatAContentReloadBuilt) {
    const Entity critter = start_walking();
    std::vector<std::string> rows = yard_rows();
    rows[10][7] = '#';
    folder.write("yard.tmx", tmx_from(rows));
    world->reload("content");
    world->advance(1s);
    expect_resting(critter, {6, 10});
}

TEST_F(Walking, ATriggerActsOnItsOwnCellEvenAmidOverdueSteps) {
    const std::vector<std::pair<std::string, Cell>> cases{
        {"stop", {5, 10}}, {"divert", {5, 20}}, {"slow", {7, 10}}, {"fault", {4, 10}}};
    for (const auto& [kind, end] : cases) {
        const Entity critter = start_walking();
        lay_trap(kind, {5, 10});
        fall_behind(critter, 1s);
        world->advance(2s);
        EXPECT_EQ(cell_of(critter), end) << kind;
    }
    const Entity critter = start_walking();
    lay_trap("destroy", {5, 10});
    fall_behind(critter, 1s);
    EXPECT_FALSE(exists(critter));
}

TEST_F(Walking, ATeleportEndsItWithZeroOffsetUnlessItIsRefused) {
    const Entity critter = start_walking();
    const Entity other = call(maps::create, "yard");
    EXPECT_REFUSED(call(critters::transfer, critter, other, Cell{10, 0}), "blocked");
    EXPECT_TRUE(get(critter, critters::plan));
    for (const Entity to : {map, other}) {
        const std::int64_t resets = get(critter, critters::resets);
        call(critters::transfer, critter, to, Cell{8, 10});
        expect_resting(critter, {8, 10});
        EXPECT_EQ(diary(), (Lines{"a ended: transferred", cat("a came from ", map.id())}));
        EXPECT_GT(get(critter, critters::resets), resets);
        walk(critter, {20, 10});
        world->advance(20ms);
        diary();
    }
}

TEST_F(Walking, GoesOnThroughSwapsAndARestart) {
    const Entity critter = start_walking("  persistence:\n");
    for (const char* module : {"critters", "maps", "content"}) {
        world->reload(module);
        world->advance(100ms);
    }
    open("  persistence:\n");
    EXPECT_EQ(pose_of(critter), (Pose{{6, 10}, {200, 0}, 90}));
    world->advance(30ms);
    EXPECT_EQ(cell_of(critter), (Cell{7, 10}));
    world->advance(1350ms);
    expect_resting(critter, {20, 10});
}

TEST_F(Walking, LeavesNoTimerBehind) {
    start_walking();
    const auto timers = [&] { return world->admin("status")["jobs"]["timers"].as_int(); };
    EXPECT_GT(timers(), 0);
    world->advance(1680ms);
    EXPECT_EQ(timers(), 0);
}

TEST_F(Walking, OneThatLostItsTimerIsResumedByASwapOrElseEnded) {
    for (const bool swap : {true, false}) {
        open();
        for (int i = 0; i < 300; ++i) walker({0, 0});
        const Entity critter = walker({0, 10});
        walk(critter, {20, 10});
        world->run([&](Job& job) { job.cancel(critter, "critters.advance"); });
        if (swap) world->reload("critters");
        world->advance(4s);
        expect_resting(critter, {swap ? 20 : 0, 10});
    }
}

}  // namespace
}  // namespace strake::testing
