#include "modules/maps/yard.hpp"

namespace strake::testing {
namespace {

/// A walker takes 100 ms for a straight step.
class Critters : public Yard {
public:
    Entity start_walking(std::string_view more_modules = "") {
        start(more_modules);
        const Entity critter = walker({0, 10});
        EXPECT_TRUE(call(critters::walk, critter, Cell{20, 10}));
        world->advance(350ms);
        return critter;
    }

    void expect_resting(Entity critter, Cell at) {
        EXPECT_FALSE(get(critter, critters::plan));
        EXPECT_EQ(get(critter, maps::position), at);
        world->advance(5s);
        EXPECT_EQ(cell_of(critter), at);
    }
};

TEST_F(Critters, CreationChecksPrototypeMapAndCell) {
    start();
    EXPECT_REFUSED(call(critters::create, "coin", map), "unknown_prototype");
    EXPECT_REFUSED(call(critters::create, "", map), "unknown_prototype");
    EXPECT_REFUSED(call(critters::create, "walker", walker({0, 0})), "wrong_type");
    EXPECT_REFUSED(walker({10, 0}), "blocked");
    EXPECT_EQ(children(map, critters::type).size(), 1U);
}

TEST_F(Critters, AWalkFollowsItsOnePlanRoundAWall) {
    start();
    const Entity critter = walker({6, 0});
    ASSERT_TRUE(call(critters::walk, critter, Cell{14, 1}));
    const WalkPlan plan = get(critter, critters::plan).value_or(WalkPlan{});
    ASSERT_EQ(plan.destination(), (Cell{14, 1}));
    for (Millis now = plan.start; now < plan.end(); now += 7ms) {
        ASSERT_EQ(cell_of(critter), plan.cell_at(now));
        ASSERT_EQ(get(critter, critters::plan), plan);
        ASSERT_EQ(get(critter, maps::position), (Cell{6, 0}));
        world->advance(7ms);
    }
    expect_resting(critter, {14, 1});
}

TEST_F(Critters, StopOnTheLastCellReached) {
    const Entity critter = start_walking();
    call(critters::stop, critter);
    expect_resting(critter, {3, 10});
}

TEST_F(Critters, AnImpossibleWalkStillEndsTheOldOne) {
    const Entity critter = start_walking();
    EXPECT_FALSE(call(critters::walk, critter, Cell{59, 39}));
    expect_resting(critter, {3, 10});
    EXPECT_FALSE(call(critters::walk, critter, Cell{INT32_MIN, INT32_MAX}));
    EXPECT_TRUE(call(critters::walk, critter, Cell{3, 10}));
}

TEST_F(Critters, RepeatingARequestNeitherGainsNorLosesSpeed) {
    start();
    const Entity eager = walker({0, 10});
    const Entity calm = walker({0, 10});
    call(critters::walk, calm, Cell{50, 10});
    for (int i = 0; i < 100; ++i) {
        call(critters::walk, eager, Cell{50, 10});
        world->advance(13ms);
        ASSERT_EQ(cell_of(eager), cell_of(calm));
    }
    EXPECT_EQ(cell_of(eager), (Cell{13, 10}));
}

TEST_F(Critters, ChangingCourseQuicklyGainsNoSpeed) {
    start();
    const Entity critter = walker({0, 20});
    for (int i = 0; i < 50; ++i) {
        const Cell here = cell_of(critter);
        call(critters::walk, critter, Cell{here.x + 1, here.y + (i % 3) - 1});
        world->advance(Millis{50 + (i * 37 % 100)});
        ASSERT_LE(cell_of(critter).x * 100ms, world->run([](Job& job) { return job.now(); }));
    }
    EXPECT_GT(cell_of(critter).x, 0);
}

TEST_F(Critters, CannotWalkWithoutSpeedOrAMap) {
    start();
    const Entity critter = walker({0, 0});
    set(critter, critters::speed, 0);
    EXPECT_FALSE(call(critters::walk, critter, Cell{1, 1}));
    world->run([&](Job& job) { job.entity(critter.id()).move_to(std::nullopt); });
    EXPECT_REFUSED(call(critters::walk, critter, Cell{1, 1}), "not_on_map");
    EXPECT_REFUSED(call(critters::walk, call(items::create, "coin", map), Cell{}), "wrong_type");
}

TEST_F(Critters, BeingPlacedOnTheirOwnRouteEndsTheWalk) {
    const Entity critter = start_walking();
    call(maps::place, critter, map, Cell{8, 10});
    expect_resting(critter, {8, 10});
}

TEST_F(Critters, ATransferEndsTheWalkUnlessItIsRefused) {
    const Entity critter = start_walking();
    const Entity other = call(maps::create, "yard");
    EXPECT_REFUSED(call(critters::transfer, critter, other, Cell{10, 0}), "blocked");
    EXPECT_TRUE(get(critter, critters::plan));
    call(critters::transfer, critter, other, Cell{3, 10});
    expect_resting(critter, {3, 10});
}

TEST_F(Critters, LeavingTheMapEndsTheWalk) {
    const Entity critter = start_walking();
    world->run([&](Job& job) { job.entity(critter.id()).move_to(std::nullopt); });
    EXPECT_FALSE(get(critter, critters::plan));
    EXPECT_FALSE(world->run([&](Job& job) { return job.due(critter, "critters.advance"); }));
}

TEST_F(Critters, AWalkGoesOnThroughSwapsAndARestart) {
    const Entity critter = start_walking("  persistence:\n");
    for (const char* module : {"critters", "maps", "content"}) {
        world->reload(module);
        world->advance(100ms);
    }
    start("  persistence:\n");
    EXPECT_EQ(cell_of(critter), (Cell{6, 10}));
    world->advance(100ms);
    EXPECT_EQ(cell_of(critter), (Cell{7, 10}));
    world->advance(1250ms);
    expect_resting(critter, {20, 10});
}

TEST_F(Critters, AStepThatFailsEndsTheWalk) {
    const Entity critter = start_walking();
    set(map, maps::grid, Resource{});
    world->advance(100ms);
    expect_resting(critter, {3, 10});
    EXPECT_MENTIONS(world->log(), "cannot step to [4, 10]");
}

TEST_F(Critters, AWalkThatLostItsTimerIsResumed) {
    const Entity critter = start_walking("  persistence:\n");
    world->run([&](Job& job) { job.cancel(critter, "critters.advance"); });
    start("  persistence:\n");
    world->advance(5s);
    expect_resting(critter, {20, 10});
}

TEST_F(Critters, StopAtAWallThatAContentReloadBuilt) {
    const Entity critter = start_walking();
    std::vector<std::string> rows = yard_rows();
    rows[10][7] = '#';
    folder.write("yard.tmx", tmx_from(rows));
    world->reload("content");
    world->advance(1s);
    expect_resting(critter, {6, 10});
}

}  // namespace
}  // namespace strake::testing
