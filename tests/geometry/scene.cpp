#include "scene.hpp"

#include <algorithm>
#include <numbers>
#include <set>

namespace strake::testing_geometry {
namespace {

std::uint8_t flags_drawn_as(char symbol) {
    switch (symbol) {
        case '.':
            return 0;
        case '=':
            return closed_to_walking | closed_to_shots;
        case '~':
            return closed_to_walking;
        case '*':
            return closed_to_sight;
        default:
            return closed_to_all;
    }
}

std::string scatter(Dice& dice, Geometry geometry, Cell size, std::int32_t walls) {
    std::vector<std::string> rows(static_cast<std::size_t>(size.y),
                                  std::string(static_cast<std::size_t>(size.x), '.'));
    for (std::string& row : rows) {
        for (char& cell : row) {
            if (dice.chance(walls))
                cell = std::string_view{"###=~*"}.at(static_cast<std::size_t>(dice.below(6)));
        }
    }
    return draw(rows, geometry);
}

}  // namespace

std::string draw(const std::vector<std::string>& rows, Geometry geometry) {
    std::string cells;
    for (const std::string& row : rows) cells += row;
    std::vector<std::uint8_t> flags(cells.size());
    std::ranges::transform(cells, flags.begin(), flags_drawn_as);
    return make_grid(geometry, static_cast<std::int32_t>(rows.front().size()),
                     static_cast<std::int32_t>(rows.size()), flags);
}

Scene::Scene(Dice& dice, Geometry geometry, Cell size, std::int32_t walls, std::int32_t changes)
    : bytes_(scatter(dice, geometry, size, walls)),
      grid_(Grid::trusted(bytes_)),
      contents_(index_of({0, size.y})) {
    for (std::int32_t done = 0; done < changes; ++done) change(dice);
}

std::size_t Scene::index_of(Cell cell) const {
    return static_cast<std::size_t>((std::int64_t{cell.y} * grid_.width()) + cell.x);
}

void Scene::change(Dice& dice) {
    const Cell cell = any_cell(dice);
    Contents& contents = contents_[index_of(cell)];
    if (dice.chance(15)) {
        contents.replacement = contents.replacement
                                   ? std::nullopt
                                   : std::optional{static_cast<std::uint8_t>(dice.below(8))};
        overlay_.replace(cell, contents.replacement);
    } else if (!contents.obstacles.empty() && dice.chance(50)) {
        overlay_.remove(cell, contents.obstacles.front());
        contents.obstacles.erase(contents.obstacles.begin());
    } else {
        const int walking = dice.chance(70) ? closed_to_walking : 0;
        contents.obstacles.push_back({static_cast<std::uint8_t>(dice.below(8) | walking),
                                      static_cast<std::uint8_t>(dice.below(max_rank + 1))});
        overlay_.add(cell, contents.obstacles.back());
    }
}

std::uint8_t Scene::static_flags(Cell cell) const {
    if (!grid_.contains(cell)) return closed_to_all;
    return contents_[index_of(cell)].replacement.value_or(grid_.flags(cell));
}

std::uint8_t Scene::flags(Cell cell) const {
    std::uint8_t all = static_flags(cell);
    if (!grid_.contains(cell)) return all;
    for (const Obstacle obstacle : contents_[index_of(cell)].obstacles) all |= obstacle.flags;
    return all;
}

bool Scene::fits(Cell at, std::int32_t radius, std::uint8_t rank) const {
    const auto is_passable = [&](Cell cell) {
        if ((static_flags(cell) & closed_to_walking) != 0) return false;
        return std::ranges::all_of(contents_[index_of(cell)].obstacles, [&](Obstacle obstacle) {
            return (obstacle.flags & closed_to_walking) == 0 ||
                   (obstacle.rank != 0 && obstacle.rank <= rank);
        });
    };
    return is_passable(at) &&
           (radius == 0 ||
            std::ranges::all_of(cells_within(grid_.geometry(), at, radius), is_passable));
}

bool Scene::can_step(Cell from, Cell to, std::int32_t radius, std::uint8_t rank) const {
    const auto way = direction_between(grid_.geometry(), from, to);
    if (!way || !fits(to, radius, rank)) return false;
    return !is_diagonal(grid_.geometry(), *way) ||
           (fits({from.x, to.y}, radius, rank) && fits({to.x, from.y}, radius, rank));
}

std::optional<double> Scene::cheapest(Cell from, const std::vector<Cell>& goals,
                                      const RouteOptions& options, std::uint8_t rank) const {
    const Geometry geometry = grid_.geometry();
    std::vector<double> costs(contents_.size(), 1e9);
    std::set<std::pair<double, Cell>> pending{{0, from}};
    while (!pending.empty()) {
        const auto [cost, at] = pending.extract(pending.begin()).value();
        for (const Cell goal : goals) {
            if (distance(geometry, at, goal) <= options.cut) return cost;
        }
        for (Direction way = 0; way < direction_count(geometry); ++way) {
            const Cell next = neighbour(geometry, at, way);
            const double total = cost + (is_diagonal(geometry, way) ? std::numbers::sqrt2 : 1);
            if (!grid_.contains(next) || total > costs[index_of(next)] - 1e-9) continue;
            if (!can_step(at, next, options.body.radius, rank)) continue;
            costs[index_of(next)] = total;
            pending.emplace(total, next);
        }
    }
    return std::nullopt;
}

}  // namespace strake::testing_geometry
