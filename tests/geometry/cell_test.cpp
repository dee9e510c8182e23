#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include <gtest/gtest.h>

#include "scene.hpp"

namespace strake::testing_geometry {
namespace {

class Cells : public testing::TestWithParam<Geometry> {};

/// Around the origin, so that odd, even and negative coordinates all occur.
std::vector<Cell> patch(std::int32_t reach) {
    return cells_within(Geometry::square, {0, 0}, reach);
}

/// The corners of a tile as Tiled draws it, 32 pixels each way with a side of 16 if it is a hex.
std::vector<Cell> corners_in_tiled(Geometry geometry, Cell cell) {
    const std::string_view name = name_of(geometry);
    const bool columns = name.starts_with("hex_x");
    const Cell along = columns ? cell : Cell{cell.y, cell.x};
    std::vector<Cell> corners{{0, 0}, {32, 0}, {32, 32}, {0, 32}};
    Cell origin{along.x * 32, along.y * 32};
    if (is_hex(geometry)) {
        const bool shifted = (along.x % 2 != 0) == name.ends_with("odd");
        corners = {{0, 16}, {8, 0}, {24, 0}, {32, 16}, {24, 32}, {8, 32}};
        origin = {along.x * 24, origin.y + (shifted ? 16 : 0)};
    }
    for (Cell& corner : corners) corner = {corner.x + origin.x, corner.y + origin.y};
    std::ranges::sort(corners);
    return corners;
}

TEST_P(Cells, AdjoinWhereTiledDrawsThemTouching) {
    const Geometry geometry = GetParam();
    for (const Cell a : patch(2)) {
        for (const Cell b : patch(4)) {
            std::vector<Cell> shared;
            std::ranges::set_intersection(corners_in_tiled(geometry, a),
                                          corners_in_tiled(geometry, b),
                                          std::back_inserter(shared));
            EXPECT_EQ(direction_between(geometry, a, b).has_value(), a != b && !shared.empty())
                << to_text(a) << to_text(b);
        }
    }
}

TEST_P(Cells, HaveDirectionsThatTurnClockwiseAndAgreeWithCentresAndFacings) {
    const Geometry geometry = GetParam();
    const std::int32_t count = direction_count(geometry);
    EXPECT_EQ(facing_of(geometry, 0), name_of(geometry).starts_with("hex_y") ? 30 : 0);
    for (const Cell cell : patch(1)) {
        for (Direction way = 0; way < static_cast<Direction>(count); ++way) {
            const Cell next = neighbour(geometry, cell, way);
            const std::int32_t facing = facing_of(geometry, 0) + (way * 360 / count);
            const double length = is_diagonal(geometry, way) ? std::numbers::sqrt2 : 1;
            const double angle = facing * std::numbers::pi / 180;
            EXPECT_NEAR(centre_of(geometry, next).x - centre_of(geometry, cell).x,
                        length * std::sin(angle), 1e-9);
            EXPECT_NEAR(centre_of(geometry, next).y - centre_of(geometry, cell).y,
                        -length * std::cos(angle), 1e-9);
            EXPECT_EQ(facing_of(geometry, way), facing);
            EXPECT_EQ(facing_towards(geometry, cell, next), facing);
            EXPECT_EQ(direction_between(geometry, cell, next), way);
            EXPECT_EQ(neighbour(geometry, next, opposite(geometry, way)), cell);
        }
    }
}

TEST_P(Cells, RoundAnyFacingToTheNearestDirection) {
    const Geometry geometry = GetParam();
    for (std::int32_t facing = -400; facing < 800; ++facing) {
        const std::int32_t rounded = facing_of(geometry, direction_of(geometry, facing));
        EXPECT_LE(std::abs(std::remainder(rounded - facing, 360)), 180 / direction_count(geometry))
            << facing;
    }
}

TEST_P(Cells, AreAsFarApartAsTheStepsBetweenThem) {
    const Geometry geometry = GetParam();
    for (const Cell centre : patch(1)) {
        std::map<std::pair<std::int32_t, std::int32_t>, Cell> by_row{
            {{centre.y, centre.x}, centre}};
        for (std::int32_t radius = 0; radius < 5; ++radius) {
            std::vector<Cell> within;
            within.reserve(by_row.size());
            for (const auto& entry : by_row) within.push_back(entry.second);
            EXPECT_EQ(cells_within(geometry, centre, radius), within);
            for (std::size_t step = 0; step < within.size() * 8; ++step) {
                const Cell next =
                    neighbour(geometry, within[step / 8], static_cast<Direction>(step % 8));
                if (!by_row.try_emplace({next.y, next.x}, next).second) continue;
                EXPECT_EQ(distance(geometry, centre, next), radius + 1);
            }
        }
    }
}

TEST_P(Cells, OwnThePointsNearestToTheirCentres) {
    const Geometry geometry = GetParam();
    Dice dice{1};
    for (int round = 0; round < 2000; ++round) {
        const Point point{(dice.below(10000) / 997.0) - 5, (dice.below(10000) / 997.0) - 5};
        const auto gap = [&](Cell cell) {
            return std::hypot(centre_of(geometry, cell).x - point.x,
                              centre_of(geometry, cell).y - point.y);
        };
        const Cell cell = cell_at(geometry, point);
        for (Direction way = 0; way < direction_count(geometry); ++way) {
            ASSERT_LE(gap(cell), gap(neighbour(geometry, cell, way)) + 1e-9);
        }
    }
}

TEST_P(Cells, TakeAbsurdInputCalmly) {
    const Geometry geometry = GetParam();
    EXPECT_GE(distance(geometry, {INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}), UINT32_MAX);
    EXPECT_GT(distance(geometry, {0, 0}, cell_at(geometry, {NAN, INFINITY})), max_grid_side);
    EXPECT_LT(direction_of(geometry, INT32_MIN), direction_count(geometry));
    EXPECT_THROW(cells_within(geometry, {}, -1), Refusal);
    EXPECT_THROW(cells_within(geometry, {}, max_radius + 1), Refusal);
    EXPECT_EQ(geometry_named(name_of(geometry)), geometry);
    EXPECT_EQ(geometry_named("isometric"), std::nullopt);
}

INSTANTIATE_TEST_SUITE_P(Each, Cells, testing::ValuesIn(all_geometries),
                         [](const auto& test) { return std::string{name_of(test.param)}; });

}  // namespace
}  // namespace strake::testing_geometry
