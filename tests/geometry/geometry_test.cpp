#include <cmath>
#include <fstream>
#include <numbers>

#include <gtest/gtest.h>

#include <strake/route.hpp>
#include <strake/walk_plan.hpp>

#include "support/paths.hpp"

namespace strake {
namespace {

using namespace std::chrono_literals;

std::string grid_from(const std::vector<std::string>& rows) {
    std::vector<std::uint8_t> flags;
    for (const std::string& row : rows) {
        for (const char cell : row) flags.push_back(cell == '.' ? 0 : closed_to_walking);
    }
    return make_grid(Geometry::square, static_cast<std::int32_t>(rows.front().size()),
                     static_cast<std::int32_t>(rows.size()), flags);
}

void expect_walkable(const Grid& grid, const Route& route, Cell from, Cell to) {
    ASSERT_EQ(route.status, RouteStatus::found);
    EXPECT_EQ(route.cells.front(), from);
    EXPECT_EQ(route.cells.back(), to);
    double cost = 0;
    for (std::size_t i = 1; i < route.cells.size(); ++i) {
        const Cell a = route.cells[i - 1];
        const Cell b = route.cells[i];
        ASSERT_TRUE(grid.can_step(a, b));
        cost += std::hypot(a.x - b.x, a.y - b.y);
    }
    EXPECT_NEAR(route.cost, cost, 1e-6);
}

TEST(Grid, KnowsItsSizeWallsAndRegions) {
    const std::string bytes = grid_from({".#..", "#...", "..#."});
    const Grid grid{bytes};
    EXPECT_EQ(grid.width(), 4);
    EXPECT_EQ(grid.height(), 3);
    EXPECT_EQ(grid.blocked(), 3);
    EXPECT_FALSE(grid.is_open({1, 0}));
    EXPECT_FALSE(grid.is_open({4, 0}));
    EXPECT_EQ(grid.region({-1, 0}), 0U);
    EXPECT_EQ(grid.region({0, 2}), grid.largest_region());
    EXPECT_NE(grid.region({0, 0}), grid.largest_region()) << "a diagonal gap connects nothing";
}

TEST(Grid, RefusesEveryTruncationAndEveryChangeToWallsOrRegions) {
    const std::string bytes = grid_from({"#.#", ".##"});
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        EXPECT_THROW(Grid{bytes.substr(0, at)}, Refusal) << at;
        std::string changed = bytes;
        changed[at] ^= 1;
        EXPECT_THROW(Grid{changed}, Refusal) << at;
    }
}

TEST(Grid, RefusesSizesBeyondItsLimits) {
    EXPECT_THROW(check_grid_size(0, 5), Refusal);
    EXPECT_THROW(check_grid_size(max_grid_side + 1, 1), Refusal);
    EXPECT_THROW(check_grid_size(2049, 2048), Refusal);
    EXPECT_NO_THROW(check_grid_size(2048, 2048));
}

TEST(Route, CutsNoCorner) {
    const std::string bytes = grid_from({".#.", "...", "..."});
    const Grid grid{bytes};
    EXPECT_DOUBLE_EQ(find_route(grid, {0, 0}, {2, 0}).cost, 4);
    EXPECT_DOUBLE_EQ(find_route(grid, {0, 1}, {1, 2}).cost, std::numbers::sqrt2);
    EXPECT_EQ(find_route(grid, {0, 0}, {0, 0}).cells.size(), 1U);
}

TEST(Route, RefusesTheImpossibleWithoutSearching) {
    const std::string bytes = grid_from({"..#.."});
    const Grid grid{bytes};
    EXPECT_EQ(find_route(grid, {0, 0}, {4, 0}, {.search_limit = 0}).status,
              RouteStatus::unconnected);
    EXPECT_EQ(find_route(grid, {2, 0}, {4, 0}, {.search_limit = 0}).status,
              RouteStatus::closed_start);
    EXPECT_EQ(find_route(grid, {0, 0}, {INT32_MAX, INT32_MIN}, {.search_limit = 0}).status,
              RouteStatus::closed_goal);
}

TEST(Route, CrossesOpenGroundWithoutSpreadingAndStopsAtItsLimit) {
    const std::string bytes = grid_from(std::vector(200, std::string(200, '.')));
    const Grid grid{bytes};
    expect_walkable(grid, find_route(grid, {0, 0}, {199, 77}, {.search_limit = 199}), {0, 0},
                    {199, 77});
    EXPECT_EQ(find_route(grid, {0, 0}, {199, 77}, {.search_limit = 198}).status,
              RouteStatus::too_long);
}

class MovingAi : public testing::TestWithParam<std::string> {};

TEST_P(MovingAi, SampledQueriesHaveTheOptimalCost) {
    const std::string path = support::shared_data("movingai/" + GetParam());
    if (path.empty()) GTEST_SKIP() << "no shared data";
    std::ifstream map{path};
    std::string word;
    while (map >> word && word != "map") {
    }
    std::vector<std::string> rows;
    while (map >> word) rows.push_back(word);
    const std::string bytes = grid_from(rows);
    const Grid grid{bytes};

    std::ifstream queries{path + ".scen"};
    std::getline(queries, word);
    Cell from;
    Cell to;
    double cost = 0;
    int seen = 0;
    while (queries >> word >> word >> word >> word >> from.x >> from.y >> to.x >> to.y >> cost) {
        if (seen++ % 149 != 0) continue;
        const Route route = find_route(grid, from, to);
        expect_walkable(grid, route, from, to);
        EXPECT_NEAR(route.cost, cost, 0.01) << "query " << seen;
    }
    EXPECT_GT(seen, 1000);
}

INSTANTIATE_TEST_SUITE_P(Route, MovingAi,
                         testing::Values("8room_000.map", "maze512-32-0.map",
                                         "random512-10-0.map"));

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
