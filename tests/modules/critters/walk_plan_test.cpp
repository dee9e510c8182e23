#include <cmath>
#include <random>

#include <strake/route.hpp>

#include "pitch.hpp"

namespace strake::testing {
namespace {

constexpr std::array all_geometries{Geometry::square, Geometry::hex_x_odd, Geometry::hex_x_even,
                                    Geometry::hex_y_odd, Geometry::hex_y_even};

WalkPlan bend(Offset from = {}, Offset to = {}) {
    return WalkPlan::along(std::vector<Cell>{{5, 5}, {6, 5}, {7, 4}, {7, 3}}, 1000ms, 100ms,
                           Geometry::square, from, to);
}

TEST(WalkPlans, EnterEachCellHalfWayAndFaceTheWay) {
    const WalkPlan plan = bend();
    EXPECT_EQ(plan.pose_at(0ms), (Pose{{5, 5}, {}, 90}));
    EXPECT_EQ(plan.pose_at(1049ms), (Pose{{5, 5}, {490, 0}, 90}));
    EXPECT_EQ(plan.pose_at(1050ms), (Pose{{6, 5}, {-500, 0}, 90}));
    EXPECT_EQ(plan.pose_at(1170ms), (Pose{{6, 5}, {494, -494}, 45}));
    EXPECT_EQ(plan.cell_at(1171ms), (Cell{7, 4}));
    EXPECT_EQ(plan.end(), 1342ms);
    EXPECT_EQ(plan.pose_at(Millis::max()), (Pose{{7, 3}, {}, 0}));
}

TEST(WalkPlans, OffsetsShortenOrLengthenTheEnds) {
    EXPECT_EQ(bend({400, 0}, {0, 300}).end(), 1272ms);
    EXPECT_EQ(bend({-400, 0}, {0, -300}).end(), 1412ms);
    const WalkPlan sideways = bend({0, 400}, {300, 0});
    EXPECT_EQ(sideways.pose_at(1000ms).offset, (Offset{0, 400}));
    EXPECT_EQ(sideways.pose_at(1040ms).offset, Offset{});
    EXPECT_EQ(sideways.pose_at(sideways.end()), (Pose{{7, 3}, {300, 0}, 0}));
}

TEST(WalkPlans, EveryHexStepTakesTheSameTime) {
    for (const Geometry geometry : std::span{all_geometries}.subspan(1)) {
        for (Direction way = 0; way < 6; ++way) {
            const Cell next = neighbour(geometry, {3, 3}, way);
            const WalkPlan plan =
                WalkPlan::along(std::vector<Cell>{{3, 3}, next}, 0ms, 100ms, geometry);
            EXPECT_EQ(plan.end(), 100ms);
            EXPECT_EQ(plan.pose_at(100ms), (Pose{next, {}, facing_of(geometry, way)}));
        }
    }
}

TEST(WalkPlans, APartGoesForwardsOrBack) {
    const WalkPlan plan = bend();
    const WalkPlan back = plan.part(1300ms, 1020ms);
    EXPECT_EQ(back.origin, (Cell{7, 3}));
    EXPECT_EQ(back.pose_at(back.end()), (Pose{{5, 5}, {200, 0}, 270}));
    EXPECT_EQ(back.end(), 1580ms);
    EXPECT_EQ(plan.part(1120ms, Millis::max()).end(), plan.end());
    EXPECT_EQ(plan.nearest({5.3, 5.1}).time, 1030ms);
    EXPECT_NEAR(plan.nearest({5.3, 5.1}).distance, 0.1, 1e-9);
}

TEST(WalkPlans, AreEncodedAsRunsWithoutTheirDefaults) {
    WalkPlan plan{7ms, 250ms, {3, 4}, std::string(40, '\2') + "\3"};
    EXPECT_EQ(to_json(to_value(plan)), R"([7,250,0,3,4,"fa3a03"])");
    EXPECT_EQ(decode<WalkPlan>(to_value(plan)), plan);
    plan.to = {-1, 2};
    plan.facing = 0;
    plan.geometry = Geometry::hex_y_odd;
    EXPECT_EQ(to_json(to_value(plan)), R"([7,250,3,3,4,"fa3a03",null,[-1,2],0])");
    EXPECT_EQ(decode<WalkPlan>(to_value(plan)), plan);
}

TEST(WalkPlans, JumpsAndAbsurdValuesAreRefused) {
    EXPECT_REFUSED(WalkPlan::along(std::vector<Cell>{{0, 0}, {2, 0}}, 0ms, 1ms), "bad_walk");
    const Geometry square = Geometry::square;
    for (const WalkPlan& bad : {WalkPlan{0ms, 0ms, {}, ""}, WalkPlan{Millis::max(), 1ms, {}, ""},
                                WalkPlan{0ms, 1ms, {INT32_MAX, 0}, "\2"},
                                WalkPlan{0ms, 1ms, {}, "\6", Geometry::hex_x_odd},
                                WalkPlan{0ms, 1ms, {}, std::string(max_walk_steps + 1, '\2')},
                                WalkPlan{0ms, 1ms, {}, "", square, {INT32_MIN, 0}},
                                WalkPlan{0ms, 1ms, {}, "", square, {}, {}, 360}}) {
        EXPECT_REFUSED(decode<WalkPlan>(to_value(bad)), "bad_walk");
    }
    EXPECT_REFUSED(decode<WalkPlan>(Value::list({0, 1, 5, 0, 0, View::bytes("")})), "bad_walk");
    EXPECT_REFUSED(decode<WalkPlan>(Value::list({1, 2})), "wrong_type");
}

/// Walks from corner to corner of a small maze, with every sort of detour.
class Dodger {
public:
    Dodger(Geometry geometry, unsigned seed) : geometry_(geometry), random_(seed) {
        std::vector<std::uint8_t> flags(25);
        for (std::size_t i = 1; i < 24; ++i) flags[i] = below(4) == 0 ? closed_to_walking : 0;
        bytes_ = make_grid(geometry, 5, 5, flags);
    }

    Route route(Cell from, Cell to) const { return find_route(Grid::trusted(bytes_), from, to); }

    Millis dodge() {
        Pose at;
        Millis now{0};
        for (int turn = below(12); turn >= 0; --turn) {
            const std::vector<Cell> best = route(at.cell, {4, 4}).cells;
            Cell goal = best[std::min<std::size_t>(best.size() - 1, below(3) == 0 ? 0 : 1)];
            if (below(4) == 0)
                goal = neighbour(geometry_, at.cell, static_cast<Direction>(below(8)));
            const Route way = route(at.cell, goal);
            if (way.cells.empty()) continue;
            const Offset end = goal_offset({below(1200) - 600, below(1200) - 600});
            const WalkPlan plan = WalkPlan::along(way.cells, now, 1000ms, geometry_, at.offset,
                                                  below(3) == 0 ? Offset{} : end);
            const Millis last = std::min(plan.end(), now + Millis{below(1500)});
            expect_steady(plan, last);
            at = plan.pose_at(last);
            now = last;
        }
        return WalkPlan::along(route(at.cell, {4, 4}).cells, now, 1000ms, geometry_, at.offset)
            .end();
    }

private:
    int below(unsigned count) { return static_cast<int>(random_() % count); }

    void expect_steady(const WalkPlan& plan, Millis time) const {
        const Pose before = plan.pose_at(time - 10ms);
        const Pose after = plan.pose_at(time);
        const Point a = point_of(geometry_, before.cell, before.offset);
        const Point b = point_of(geometry_, after.cell, after.offset);
        EXPECT_LE(std::hypot(a.x - b.x, a.y - b.y), 0.013);
        EXPECT_EQ(after.cell, plan.cell_at(time));
        EXPECT_EQ(plan.pose_at(plan.end()).offset, plan.to);
    }

    Geometry geometry_;
    std::mt19937 random_;
    std::string bytes_;
};

TEST(WalkPlans, NoChangesOfCourseOrOffsetsBeatTheCheapestRoute) {
    int tried = 0;
    for (unsigned seed = 0; seed < 200; ++seed) {
        Dodger dodger{seed % 2 == 0 ? Geometry::square : all_geometries.at(1 + (seed / 2 % 4)),
                      seed};
        const Route best = dodger.route({0, 0}, {4, 4});
        for (int attempt = 0; attempt < 20 && !best.cells.empty(); ++attempt, ++tried) {
            ASSERT_GE(dodger.dodge().count(), std::floor(best.cost * 1000)) << "seed " << seed;
        }
    }
    EXPECT_GT(tried, 1500);
}

}  // namespace
}  // namespace strake::testing
