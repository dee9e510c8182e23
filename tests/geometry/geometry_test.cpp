#include <gtest/gtest.h>

#include <strake/walk_plan.hpp>

namespace strake {
namespace {

using namespace std::chrono_literals;

WalkPlan bend() {
    return WalkPlan::along(std::vector<Cell>{{5, 5}, {6, 5}, {7, 4}, {7, 3}}, 1000ms, 100ms);
}

TEST(WalkPlan, ReachesEachCellOnTime) {
    const WalkPlan plan = bend();
    EXPECT_EQ(plan.cell_at(0ms), (Cell{5, 5}));
    EXPECT_EQ(plan.cell_at(1099ms), (Cell{5, 5}));
    EXPECT_EQ(plan.cell_at(1100ms), (Cell{6, 5}));
    EXPECT_EQ(plan.cell_at(1241ms), (Cell{6, 5}));
    EXPECT_EQ(plan.cell_at(1242ms), (Cell{7, 4}));
    EXPECT_EQ(plan.end(), 1342ms);
    EXPECT_EQ(plan.destination(), (Cell{7, 3}));
}

TEST(WalkPlan, SurvivesEncoding) {
    EXPECT_EQ(decode<WalkPlan>(to_value(bend())), bend());
}

TEST(WalkPlan, RefusesJumpsAndAbsurdValues) {
    EXPECT_THROW(WalkPlan::along(std::vector<Cell>{{0, 0}, {2, 0}}, 0ms, 1ms), Refusal);
    for (const WalkPlan& bad :
         {WalkPlan{0ms, 0ms, {}, ""}, WalkPlan{Millis::max(), 1ms, {}, ""},
          WalkPlan{0ms, 1ms, {INT32_MAX, 0}, "\2"}, WalkPlan{0ms, 1ms, {}, "\x08"}}) {
        EXPECT_THROW(decode<WalkPlan>(to_value(bad)), Refusal);
    }
    EXPECT_THROW(decode<WalkPlan>(Value::list({1, 2})), Refusal);
}

}  // namespace
}  // namespace strake
