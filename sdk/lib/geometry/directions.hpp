// The steps that lead from a cell to its neighbours.
#pragma once

#include <array>
#include <cstddef>

#include <strake/grid.hpp>

namespace strake {

/// Clockwise from north. Walk plans store these positions, so the order is fixed.
inline constexpr std::array<Cell, 8> directions{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

constexpr bool is_diagonal(std::size_t direction) {
    return direction % 2 == 1;
}

constexpr Cell neighbour(Cell cell, std::size_t direction) {
    return {cell.x + directions[direction].x, cell.y + directions[direction].y};
}

constexpr std::size_t opposite(std::size_t direction) {
    return (direction + (directions.size() / 2)) % directions.size();
}

}  // namespace strake
