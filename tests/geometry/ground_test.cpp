#include <gtest/gtest.h>

#include "scene.hpp"

namespace strake::testing_geometry {
namespace {

TEST(Grid, KnowsItsSizeWallsAndRegions) {
    const std::string bytes = draw({".#..", "#...", "..#."});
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

TEST(Grid, ConnectsHexesByTheirLayout) {
    for (const Geometry geometry : all_geometries) {
        const std::string bytes = draw({".#", "#."}, geometry);
        const Grid grid{bytes};
        const bool touch = geometry == Geometry::hex_x_even || geometry == Geometry::hex_y_even;
        EXPECT_EQ(grid.region({0, 0}) == grid.region({1, 1}), touch) << name_of(geometry);
        EXPECT_EQ(grid.can_step({0, 0}, {1, 1}), touch) << name_of(geometry);
    }
}

TEST(Grid, RefusesEveryTruncationAndEveryChangeToWallsOrRegions) {
    const std::string bytes = draw({".#.", "#.."});
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        EXPECT_THROW(Grid{bytes.substr(0, at)}, Refusal) << at;
        std::string changed = bytes;
        changed[at] ^= 1;
        EXPECT_THROW(Grid{changed}, Refusal) << at;
    }
}

TEST(Grid, WithDamagedCellsAndTablesStillKeepsSearchesInside) {
    Dice dice{1};
    for (int round = 0; round < 300; ++round) {
        std::string bytes = draw(std::vector(5, std::string(round % 2 == 0 ? 64 : 7, '.')));
        const std::size_t header = 32;
        for (std::size_t at = header; at < bytes.size(); ++at) {
            if (dice.chance(90))
                bytes[at] = static_cast<char>(dice.chance(2) ? dice.below(256) : 0);
        }
        const Grid grid = Grid::trusted(bytes);
        for (const Cell cell : find_route(grid, {0, 0}, {6, 4}).cells)
            ASSERT_TRUE(grid.contains(cell));
    }
}

TEST(Grid, RefusesSizesBeyondItsLimits) {
    EXPECT_THROW(check_grid_size(0, 5), Refusal);
    EXPECT_THROW(check_grid_size(max_grid_side + 1, 1), Refusal);
    EXPECT_THROW(check_grid_size(2049, 2048), Refusal);
    EXPECT_NO_THROW(check_grid_size(2048, 2048));
}

TEST(Ground, FollowsEveryChangeToItsOverlay) {
    Dice dice{2};
    for (const Geometry geometry : all_geometries) {
        Scene scene{dice, geometry, {9, 9}, 5, 0};
        for (int round = 0; round < 400; ++round) {
            scene.change(dice);
            const Cell cell = scene.any_cell(dice);
            const Cell next = neighbour(geometry, cell, static_cast<Direction>(dice.below(8)));
            const std::int32_t radius = dice.below(2);
            ASSERT_EQ(scene.ground().flags(next), scene.flags(next));
            ASSERT_EQ(scene.ground().static_flags(next), scene.static_flags(next));
            ASSERT_EQ(scene.ground().fits(cell, radius), scene.fits(cell, radius, 0));
            ASSERT_EQ(scene.ground().can_step(cell, next, {radius}),
                      scene.can_step(cell, next, radius, 0));
        }
    }
}

TEST(Ground, KeepsABodyOutOfItsOwnWayButNotOutOfAnothers) {
    const std::string bytes = draw(std::vector(5, std::string(7, '.')));
    const Body body{1, {closed_to_walking, 2}};
    Overlay overlay;
    const Ground ground{Grid{bytes}, overlay};
    overlay.add(Geometry::square, {2, 2}, 1, body.own);
    EXPECT_FALSE(ground.can_step({2, 2}, {3, 2}, {1}));
    EXPECT_TRUE(ground.can_step({2, 2}, {3, 2}, body));
    overlay.add({3, 2}, body.own);
    EXPECT_FALSE(ground.can_step({2, 2}, {3, 2}, body));
    overlay.remove(Geometry::square, {2, 2}, 1, body.own);
    EXPECT_TRUE(ground.fits({1, 2}, 1));
    EXPECT_FALSE(ground.is_open({3, 2}));
}

TEST(Overlay, IsCopiedWholeAndShrugsOffWhatItNeverHad) {
    const std::string bytes = draw({".."});
    const Grid grid{bytes};
    Overlay first;
    first.remove({0, 0}, {closed_to_all});
    first.add({INT32_MIN, INT32_MAX}, {closed_to_all});
    first.add({1, 0}, {closed_to_shots});
    Overlay second = first;
    second.remove({1, 0}, {closed_to_shots});
    EXPECT_EQ(Ground(grid, first).flags({0, 0}), 0);
    EXPECT_EQ(Ground(grid, first).flags({1, 0}), closed_to_shots);
    EXPECT_EQ(Ground(grid, second).flags({1, 0}), 0);
}

}  // namespace
}  // namespace strake::testing_geometry
