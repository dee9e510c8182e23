// Routes against Dijkstra's algorithm on random scenes, and against published costs.
#include <algorithm>
#include <cmath>
#include <fstream>

#include <gtest/gtest.h>

#include "scene.hpp"
#include "support/paths.hpp"

namespace strake::testing_geometry {
namespace {

struct Trip {
    Cell from;
    std::vector<Cell> goals;
    RouteOptions options;
};

Trip any_trip(Dice& dice, const Scene& scene, std::int32_t radius) {
    Trip trip{scene.any_cell(dice), {scene.any_cell(dice)}, {.body = {radius}}};
    for (int tries = dice.below(8); tries > 0 && !scene.fits(trip.from, radius, 0); --tries)
        trip.from = scene.any_cell(dice);
    while (dice.chance(30)) trip.goals.push_back(scene.any_cell(dice));
    if (dice.chance(40)) trip.options.cut = 1 + dice.below(3);
    trip.options.last_resort = static_cast<std::uint8_t>(dice.below(max_rank + 1));
    return trip;
}

void expect_legal(const Scene& scene, const Trip& trip, const Route& route, std::uint8_t rank) {
    const Geometry geometry = scene.ground().geometry();
    const std::int32_t radius = trip.options.body.radius;
    EXPECT_EQ(route.cells.front(), trip.from);
    EXPECT_LE(distance(geometry, route.cells.back(), trip.goals.at(route.goal)), trip.options.cut);
    double cost = 0;
    std::size_t first_closed = 0;
    for (std::size_t at = route.cells.size() - 1; at > 0; --at) {
        const Cell a = route.cells[at - 1];
        const Cell b = route.cells[at];
        ASSERT_TRUE(scene.can_step(a, b, radius, rank));
        if (!scene.can_step(a, b, radius, 0)) first_closed = at;
        cost += is_hex(geometry) ? 1 : std::hypot(a.x - b.x, a.y - b.y);
    }
    EXPECT_NEAR(route.cost, cost, 1e-6);
    ASSERT_EQ(route.obstruction.has_value(), first_closed != 0);
    if (!route.obstruction) return;
    const Obstruction found = *route.obstruction;
    EXPECT_EQ(found.index, first_closed);
    EXPECT_LE(distance(geometry, found.cell, route.cells[found.index]), radius + 1);
    EXPECT_TRUE(scene.fits(found.cell, 0, found.rank));
    EXPECT_FALSE(scene.fits(found.cell, 0, static_cast<std::uint8_t>(found.rank - 1)));
}

/// The server's overlay has the walker in it, and a client's may not.
void expect_the_same_with_the_walker_in_the_overlay(Scene& scene, Trip trip, const Route& route) {
    Body& body = trip.options.body;
    body.own = {closed_to_walking, 2};
    scene.overlay().add(scene.ground().geometry(), trip.from, body.radius, body.own);
    EXPECT_EQ(find_route(scene.ground(), trip.from, trip.goals, trip.options).cells, route.cells);
    scene.overlay().remove(scene.ground().geometry(), trip.from, body.radius, body.own);
}

/// Returns the rank that the trip needs, if there is a route.
std::optional<std::uint8_t> expect_optimal(Scene& scene, const Trip& trip) {
    const Route route = find_route(scene.ground(), trip.from, trip.goals, trip.options);
    expect_the_same_with_the_walker_in_the_overlay(scene, trip, route);
    if ((scene.static_flags(trip.from) & closed_to_walking) != 0) {
        EXPECT_EQ(route.status, RouteStatus::closed_start);
        return std::nullopt;
    }
    for (std::uint8_t rank = 0; rank <= trip.options.last_resort; ++rank) {
        const std::optional<double> cost =
            scene.cheapest(trip.from, trip.goals, trip.options, rank);
        if (!cost) continue;
        EXPECT_EQ(route.status, RouteStatus::found);
        EXPECT_NEAR(route.cost, *cost, 1e-6);
        if (!route.cells.empty()) expect_legal(scene, trip, route, rank);
        return rank;
    }
    EXPECT_TRUE(route.status == RouteStatus::unconnected ||
                route.status == RouteStatus::closed_goal);
    return std::nullopt;
}

struct Setting {
    Cell size;
    std::int32_t most_walls;
    std::int32_t most_changes;
    std::int32_t radius;
    std::uint32_t scenes;
};

/// Returns how many trips needed a last resort.
int expect_all_optimal(Geometry geometry, const Setting& setting) {
    std::uint32_t found = 0;
    int obstructed = 0;
    for (std::uint32_t seed = 0; seed < setting.scenes && !testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE(cat(name_of(geometry), ", ", to_text(setting.size), ", seed ", seed));
        Dice dice{seed};
        const std::int32_t walls = dice.below(setting.most_walls + 1);
        Scene scene{dice, geometry, setting.size, walls,
                    seed % 4 == 0 ? 0 : dice.below(setting.most_changes)};
        for (int trips = 0; trips < 6; ++trips) {
            const auto rank = expect_optimal(scene, any_trip(dice, scene, setting.radius));
            found += rank ? 1U : 0U;
            obstructed += rank.value_or(0) != 0 ? 1 : 0;
        }
    }
    EXPECT_GT(found, setting.scenes);
    return obstructed;
}

TEST(Optimal, WithEveryOptionOnEveryGeometry) {
    for (const Geometry geometry : all_geometries)
        EXPECT_GT(expect_all_optimal(geometry, {{12, 11}, 40, 100, 0, 40}), 0);
}

TEST(Optimal, ForLargeBodiesOnEveryGeometry) {
    for (const Geometry geometry : all_geometries) {
        EXPECT_GT(expect_all_optimal(geometry, {{13, 14}, 5, 20, 1, 12}) +
                      expect_all_optimal(geometry, {{15, 14}, 1, 6, 2, 5}),
                  0);
    }
}

TEST(Optimal, WhereJumpsCrossWords) {
    for (const Cell size : {Cell{64, 5}, Cell{5, 64}, Cell{131, 4}, Cell{4, 131}, Cell{25, 25}})
        expect_all_optimal(Geometry::square, {size, 15, 40, 0, 10});
}

TEST(Optimal, WhereJumpsPause) {
    for (const Cell size : {Cell{1300, 2}, Cell{2, 1300}})
        expect_all_optimal(Geometry::square, {size, 0, 5, 0, 3});
}

constexpr int query_stride = QUERY_STRIDE;

class MovingAi : public testing::TestWithParam<std::string> {};

std::string read_moving_ai(const std::string& path) {
    std::ifstream map{path};
    std::string word;
    while (map >> word && word != "map") {
    }
    std::vector<std::string> rows;
    while (map >> word) rows.push_back(word);
    return draw(rows);
}

bool is_walkable(const Grid& grid, const Route& route, Cell from, Cell to) {
    const auto is_gap = [&](Cell a, Cell b) { return !grid.can_step(a, b); };
    return route.cells.front() == from && route.cells.back() == to &&
           std::adjacent_find(route.cells.begin(), route.cells.end(), is_gap) == route.cells.end();
}

TEST_P(MovingAi, QueriesHaveTheOptimalCost) {
    const std::string path = support::shared_data("movingai/" + GetParam());
    if (path.empty()) GTEST_SKIP() << "no shared data";
    const std::string bytes = read_moving_ai(path);
    const Grid grid = Grid::trusted(bytes);
    std::ifstream queries{path + ".scen"};
    std::string word;
    std::getline(queries, word);
    Cell from;
    Cell to;
    double cost = 0;
    int seen = 0;
    while (queries >> word >> word >> word >> word >> from.x >> from.y >> to.x >> to.y >> cost) {
        if (seen++ % query_stride != 0) continue;
        const Route route = find_route(grid, from, to);
        ASSERT_NEAR(route.cost, cost, 0.01) << "query " << seen;
        ASSERT_TRUE(is_walkable(grid, route, from, to)) << "query " << seen;
    }
    EXPECT_TRUE(queries.eof());
    EXPECT_GT(seen, 1000);
}

INSTANTIATE_TEST_SUITE_P(Optimal, MovingAi,
                         testing::Values("8room_000.map", "maze512-32-0.map",
                                         "random512-10-0.map"));

}  // namespace
}  // namespace strake::testing_geometry
