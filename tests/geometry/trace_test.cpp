#include <cmath>

#include <gtest/gtest.h>

#include <strake/trace.hpp>

#include "scene.hpp"

namespace strake::testing_geometry {
namespace {

TEST(Trace, IsStoppedOnlyByTheFlagsThatItAsksAbout) {
    const std::string bytes = draw({".~.=.*.#."});
    const Grid grid{bytes};
    EXPECT_EQ(trace(grid, {0, 0}, {8, 0}, {closed_to_walking}).hit, (Cell{1, 0}));
    EXPECT_EQ(trace(grid, {0, 0}, {8, 0}).hit, (Cell{3, 0}));
    EXPECT_EQ(trace(grid, {4, 0}, {8, 0}).hit, (Cell{7, 0}));
    EXPECT_TRUE(can_see(grid, {0, 0}, {5, 0})) << "what blocks sight can itself be seen";
    EXPECT_FALSE(can_see(grid, {0, 0}, {6, 0}));
}

TEST(Trace, GrazesOneCornerButDoesNotPassBetweenTwo) {
    const std::string corner = draw({".#", ".."});
    const std::string joint = draw({".#", "#."});
    EXPECT_TRUE(can_see(Grid{corner}, {0, 0}, {1, 1}));
    EXPECT_FALSE(can_see(Grid{joint}, {0, 0}, {1, 1}));
    EXPECT_FALSE(trace(Grid{joint}, {0, 0}, {1, 1}).reached);
}

TEST(Trace, TakesEitherSideOfATie) {
    for (const Geometry geometry : {Geometry::square, Geometry::hex_x_even}) {
        const Cell to{2, is_hex(geometry) ? 0 : 1};
        for (const auto& rows :
             {std::vector<std::string>{".#.", "..."}, {"...", ".#."}, {".#.", ".#."}}) {
            const std::string bytes = draw(rows, geometry);
            EXPECT_EQ(can_see(Grid{bytes}, {0, 0}, to), rows[0] != rows[1]);
        }
    }
}

TEST(Trace, GoesAsFarAsItsRangeOrTheEdge) {
    const std::string bytes = draw({"......"});
    const Grid grid{bytes};
    const Trace short_of = trace(grid, {0, 0}, {3, 0}, {.range = 2});
    EXPECT_EQ(short_of.cells.back(), (Cell{2, 0}));
    EXPECT_FALSE(short_of.reached || short_of.hit);
    const Trace beyond = trace(grid, {0, 0}, {3, 0}, {.range = INT32_MAX});
    EXPECT_TRUE(beyond.reached);
    EXPECT_EQ(beyond.hit, (Cell{6, 0}));
    EXPECT_EQ(trace(grid, {0, 0}, {INT32_MAX, 0}, {.flags = 0}).cells.size(), 6U);
    EXPECT_EQ(trace(grid, {1, 0}, {1, 0}, {.range = 3}).cells.size(), 1U);
    EXPECT_TRUE(trace(grid, {-1, 0}, {1, 0}).cells.empty());
    EXPECT_FALSE(can_see(grid, {0, 0}, {INT32_MIN, INT32_MAX}));
}

TEST(Trace, PassesTheBodiesAtItsEndsButNoWallInThem) {
    const std::string bytes = draw({"......."});
    Overlay overlay;
    const Ground ground{Grid{bytes}, overlay};
    overlay.add(Geometry::square, {0, 0}, 1, {closed_to_shots});
    overlay.add(Geometry::square, {6, 0}, 2, {closed_to_shots});
    EXPECT_EQ(trace(ground, {0, 0}, {6, 0}).hit, (Cell{1, 0}));
    EXPECT_EQ(trace(ground, {0, 0}, {6, 0}, {.from_radius = 1}).hit, (Cell{4, 0}));
    EXPECT_TRUE(trace(ground, {0, 0}, {6, 0}, {.from_radius = 1, .to_radius = 2}).reached);
    overlay.replace({5, 0}, closed_to_all);
    EXPECT_EQ(trace(ground, {0, 0}, {6, 0}, {.from_radius = 1, .to_radius = 2}).hit, (Cell{5, 0}));
}

TEST(Trace, FollowsDoorsAndRemovedWalls) {
    const std::string bytes = draw({"..#."});
    Overlay overlay;
    const Ground ground{Grid{bytes}, overlay};
    overlay.add({1, 0}, {closed_to_shots});
    EXPECT_TRUE(can_see(ground, {0, 0}, {2, 0}));
    EXPECT_FALSE(is_clear(ground, {0, 0}, {2, 0}, closed_to_shots));
    overlay.add({1, 0}, {closed_to_sight});
    EXPECT_FALSE(can_see(ground, {0, 0}, {2, 0}));
    overlay.remove({1, 0}, {closed_to_sight});
    overlay.replace({2, 0}, 0);
    EXPECT_TRUE(can_see(ground, {0, 0}, {3, 0}));
    overlay.replace({2, 0}, std::nullopt);
    EXPECT_FALSE(can_see(ground, {0, 0}, {3, 0}));
}

/// Each cell holds the point that far along the true line, and each step is one that a walker
/// could make in at most two, so that no line leaks out of a closed room.
void expect_straight_and_tight(const Scene& scene, const Trace& line, Cell from, Cell to) {
    const Geometry geometry = scene.ground().geometry();
    const auto is_open = [&](Cell cell) { return (scene.flags(cell) & closed_to_sight) == 0; };
    const Point start = centre_of(geometry, from);
    const Point end = centre_of(geometry, to);
    for (std::size_t at = 1; at < line.cells.size(); ++at) {
        const Cell a = line.cells[at - 1];
        const Cell b = line.cells[at];
        ASSERT_EQ(distance(geometry, a, b), 1);
        ASSERT_TRUE(is_open(b) && (is_hex(geometry) || is_open({a.x, b.y}) || is_open({b.x, a.y})));
        const double part =
            static_cast<double>(at) / static_cast<double>(distance(geometry, from, to));
        const Point centre = centre_of(geometry, b);
        const Point nudged{std::lerp(std::lerp(start.x, end.x, part), centre.x, 1e-6),
                           std::lerp(std::lerp(start.y, end.y, part), centre.y, 1e-6)};
        ASSERT_EQ(cell_at(geometry, nudged), b);
    }
}

TEST(Trace, IsStraightTightAndTheSameBothWays) {
    for (const Geometry geometry : all_geometries) {
        Dice dice{3};
        const Scene scene{dice, geometry, {17, 16}, 15, 40};
        int clear = 0;
        for (int round = 0; round < 2000 && !HasFailure(); ++round) {
            const Cell from = scene.any_cell(dice);
            const Cell to = scene.any_cell(dice);
            const Trace line = trace(scene.ground(), from, to, {closed_to_sight});
            EXPECT_EQ(can_see(scene.ground(), from, to), line.reached);
            EXPECT_EQ(can_see(scene.ground(), to, from), line.reached);
            EXPECT_TRUE(line.hit ? (scene.flags(*line.hit) & closed_to_sight) != 0
                                 : line.cells.back() == to);
            expect_straight_and_tight(scene, line, from, to);
            EXPECT_EQ(trace(scene.ground(), from, to, {closed_to_sight, {}, 1, 2}).reached,
                      trace(scene.ground(), to, from, {closed_to_sight, {}, 2, 1}).reached);
            clear += line.reached ? 1 : 0;
        }
        EXPECT_GT(clear, 250) << name_of(geometry);
        EXPECT_LT(clear, 1750) << name_of(geometry);
    }
}

}  // namespace
}  // namespace strake::testing_geometry
