#include <numbers>

#include <gtest/gtest.h>

#include "scene.hpp"

namespace strake::testing_geometry {
namespace {

constexpr Obstacle a_door{closed_to_all, 1};
constexpr Obstacle a_critter{closed_to_walking, 2};

std::string open_field(std::size_t side, Geometry geometry = Geometry::square) {
    return draw(std::vector(side, std::string(side, '.')), geometry);
}

TEST(Route, CutsNoCorner) {
    const std::string bytes = draw({".#.", "...", "..."});
    const Grid grid{bytes};
    EXPECT_DOUBLE_EQ(find_route(grid, {0, 0}, {2, 0}).cost, 4);
    EXPECT_DOUBLE_EQ(find_route(grid, {0, 1}, {1, 2}).cost, std::numbers::sqrt2);
    EXPECT_EQ(find_route(grid, {0, 0}, {0, 0}).cells.size(), 1U);
}

TEST(Route, RefusesTheImpossibleWithoutSearching) {
    const std::string bytes = draw({"..#.."});
    const Grid grid{bytes};
    const RouteOptions no_work{.search_limit = 0};
    EXPECT_EQ(find_route(grid, {0, 0}, {4, 0}, no_work).status, RouteStatus::unconnected);
    EXPECT_EQ(find_route(grid, {2, 0}, {4, 0}, no_work).status, RouteStatus::closed_start);
    EXPECT_EQ(find_route(grid, {0, 0}, {2, 0}, no_work).status, RouteStatus::closed_goal);
    EXPECT_EQ(find_route(grid, {0, 0}, {INT32_MAX, INT32_MIN}, no_work).status,
              RouteStatus::closed_goal);
    EXPECT_EQ(find_route(grid, {0, 0}, std::span<const Cell>{}).status, RouteStatus::closed_goal);
}

TEST(Route, RefusesOptionsBeyondTheirLimits) {
    const std::string bytes = draw({".."});
    const Grid grid{bytes};
    EXPECT_THROW(find_route(grid, {0, 0}, {1, 0}, {.cut = -1}), Refusal);
    EXPECT_THROW(find_route(grid, {0, 0}, {1, 0}, {.cut = max_radius + 1}), Refusal);
    EXPECT_THROW(find_route(grid, {0, 0}, {1, 0}, {.body = {max_body_radius + 1}}), Refusal);
    EXPECT_THROW(find_route(grid, {0, 0}, std::vector<Cell>(max_goals + 1)), Refusal);
    EXPECT_EQ(find_route(grid, {0, 0}, std::vector(max_goals, Cell{1, 0}), {.cut = max_radius})
                  .cells.size(),
              1U);
}

TEST(Route, CrossesOpenGroundWithoutSpreadingAndStopsAtItsLimit) {
    for (const Geometry geometry : all_geometries) {
        const std::string bytes = open_field(100, geometry);
        const Grid grid = Grid::trusted(bytes);
        for (const Cell to : {Cell{99, 77}, Cell{55, 52}, Cell{0, 50}}) {
            const auto steps = static_cast<std::size_t>(grid.distance({50, 50}, to));
            EXPECT_EQ(find_route(grid, {50, 50}, to, {.search_limit = steps}).cells.size(),
                      steps + 1)
                << name_of(geometry) << to_text(to);
            EXPECT_EQ(find_route(grid, {50, 50}, to, {.search_limit = steps - 1}).status,
                      RouteStatus::too_long);
        }
    }
}

TEST(Route, LeadsThroughARemovedWallButNeverOffTheMap) {
    const std::string bytes = draw({".#", "##", ".#"});
    Overlay overlay;
    const Ground ground{Grid{bytes}, overlay};
    for (const Cell cell : {Cell{1, 0}, Cell{2, 0}, Cell{2, 1}, Cell{2, 2}, Cell{1, 2}})
        overlay.replace(cell, 0);
    EXPECT_EQ(find_route(ground, {0, 0}, {0, 2}).status, RouteStatus::unconnected);
    overlay.replace({0, 1}, 0);
    EXPECT_DOUBLE_EQ(find_route(ground, {0, 0}, {0, 2}).cost, 2);
}

TEST(Route, PrefersADetourToADoorAndADoorToACritter) {
    const std::string bytes = draw({".....", ".#.#.", "....."});
    Overlay overlay;
    const Ground ground{Grid{bytes}, overlay};
    const auto route = [&](std::uint8_t last_resort) {
        return find_route(ground, {0, 0}, {0, 2}, {.last_resort = last_resort});
    };
    overlay.add({0, 1}, a_critter);
    overlay.add({2, 1}, a_door);
    EXPECT_DOUBLE_EQ(route(2).cost, 10);
    EXPECT_EQ(route(2).obstruction, std::nullopt);
    overlay.add({4, 1}, {closed_to_walking});
    EXPECT_EQ(route(0).status, RouteStatus::unconnected);
    EXPECT_EQ(route(2).obstruction, (Obstruction{3, {2, 1}, 1}));
    overlay.add({2, 1}, {closed_to_walking});
    EXPECT_EQ(route(1).status, RouteStatus::unconnected);
    EXPECT_EQ(route(2).obstruction, (Obstruction{1, {0, 1}, 2}));
}

TEST(Route, TakesADoorIfTheDetourIsBeyondItsLimit) {
    const std::string bytes = draw({"............", ".##########.", "............"});
    Overlay overlay;
    overlay.add({0, 1}, a_door);
    const Ground ground{Grid{bytes}, overlay};
    EXPECT_DOUBLE_EQ(find_route(ground, {0, 0}, {0, 2}, {.last_resort = 1}).cost, 24);
    EXPECT_DOUBLE_EQ(
        find_route(ground, {0, 0}, {0, 2}, {.last_resort = 1, .search_limit = 10}).cost, 2);
}

TEST(Route, FindsThatAGoalIsSurroundedWithoutSearchingTheWholeMap) {
    for (const Geometry geometry : all_geometries) {
        const std::string bytes = open_field(150, geometry);
        Overlay overlay;
        const Ground ground{Grid::trusted(bytes), overlay};
        overlay.add(geometry, {75, 75}, 2, a_critter);
        overlay.remove(geometry, {75, 75}, 1, a_critter);
        EXPECT_EQ(find_route(ground, {60, 70}, {75, 75}, {.search_limit = 2000}).status,
                  RouteStatus::unconnected);
    }
}

TEST(Route, IsNotGivenUpWhenTheWayToAGoalIsMerelyLong) {
    for (const Geometry geometry : all_geometries) {
        const std::string bytes = open_field(70, geometry);
        Overlay overlay;
        const Ground ground{Grid::trusted(bytes), overlay};
        for (std::int32_t y = 0; y < 69; ++y) overlay.add({68, y}, a_critter);
        EXPECT_EQ(find_route(ground, {60, 0}, {69, 0}).status, RouteStatus::found);
    }
}

/// Clients predict routes, so one built from other sources must choose alike.
TEST(Route, BreaksTiesAsItAlwaysHas) {
    const std::string squares = draw({".....", "..#..", "....."});
    EXPECT_EQ(find_route(Grid{squares}, {0, 1}, {4, 1}).cells,
              (std::vector<Cell>{{0, 1}, {1, 0}, {2, 0}, {3, 0}, {4, 1}}));
    const std::string hexes = open_field(4, Geometry::hex_x_even);
    EXPECT_EQ(find_route(Grid{hexes}, {0, 1}, {2, 1}).cells,
              (std::vector<Cell>{{0, 1}, {1, 1}, {2, 1}}));
}

}  // namespace
}  // namespace strake::testing_geometry
