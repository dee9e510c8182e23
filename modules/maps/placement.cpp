#include "placement.hpp"

#include <algorithm>

#include "visibility.hpp"

namespace strake::maps {
namespace {

constexpr int random_tries = 32;
/// How many taken cells to pass over before sharing one.
constexpr int max_taken_cells = 256;
/// After every other subscriber, so that those find the entity where it stood and what they
/// do to it is cleared up too.
constexpr int leave_priority = 1'000'000;

void leave_map(Job& job, Entity entity) {
    const std::optional<Spot> spot = find_spot(entity);
    if (!spot) return;
    job.raise(leaving, entity, spot->map);
    vanish(entity, spot->map);
    entity.reset(cell);
    entity.reset(position);
}

Cell choose_cell(Job& job, Entity entity, Entity map, std::optional<Cell> wanted) {
    if (!wanted) {
        const std::optional<Cell> free = find_free_cell(job, map);
        if (!free) refuse("blocked", "map ", map.id(), " has no open cell");
        return *free;
    }
    const Grid ground = grid_of(job, map);
    // One around whom a wall has been built may still stop where it is.
    if (ground.is_open(*wanted) || (entity.holder() == map && entity.get(cell) == wanted)) {
        return *wanted;
    }
    if (ground.contains(*wanted)) refuse("blocked", "cell ", to_text(*wanted), " is closed");
    refuse("blocked", "cell ", to_text(*wanted), " is outside the map, which is ", ground.width(),
           " by ", ground.height());
}

void check_placeable(Entity entity) {
    if (entity.is(type)) refuse("wrong_type", "a map cannot stand on a map");
    if (entity.destroying()) refuse("destroying", "entity ", entity.id(), " is being destroyed");
}

Cell place_entity(Job& job, Entity entity, Entity map, std::optional<Cell> wanted) {
    check_placeable(entity);
    const Cell at = choose_cell(job, entity, map, wanted);
    const std::optional<Spot> from = find_spot(entity);
    if (entity.holder() != map) entity.move_to(map);
    entity.set(cell, at);
    entity.set(position, at);
    review(job, entity, {map, at});
    if (!from || from->map != map) job.raise(entered, entity, map);
    job.raise(placed, entity);
    if (from && (from->map != map || from->cell != at) && entity.exists()) {
        job.raise(teleported, entity, from->map, from->cell);
    }
    return at;
}

bool step_entity(Job& job, Entity entity, Cell to) {
    const Spot from = spot_of(entity);
    const Grid ground = grid_of(job, from.map);
    if (!ground.is_open(to)) return false;
    shift(job, entity, ground, from, to);
    return true;
}

std::int64_t distance_between(Job& job, Entity from, Entity to) {
    const Spot start = spot_of(from);
    const Spot end = spot_of(to);
    if (start.map != end.map) {
        refuse("not_on_map", "entities ", from.id(), " and ", to.id(), " are on different maps");
    }
    return grid_of(job, start.map).distance(start.cell, end.cell);
}

std::vector<Entity> entities_near(Job& job, Entity map, Cell at, std::int32_t radius) {
    if (radius < 0) refuse("bad_radius", "a radius cannot be negative");
    std::vector<Entity> found;
    map.expect(type).index(occupants).each_in(Area::around(at, radius), [&](const Occupant& other) {
        found.push_back(job.entity(other.id));
    });
    std::ranges::sort(found);
    return found;
}

}  // namespace

Grid grid_of(Job& job, Entity map) {
    const Resource resource = map.expect(type).get(grid);
    if (resource.hash.empty()) {
        refuse("no_terrain", "map ", map.id(), " has no terrain; give its prototype '", map.proto(),
               "' the key maps.grid");
    }
    return Grid::trusted(job.host().resource(resource));
}

std::optional<Spot> find_spot(Entity entity) {
    const std::optional<Cell> at = entity.get(cell);
    if (!at) return std::nullopt;
    const std::optional<Entity> map = entity.holder();
    if (!map || !map->is(type)) return std::nullopt;
    return Spot{*map, *at};
}

Spot spot_of(Entity entity) {
    const std::optional<Spot> spot = find_spot(entity);
    if (!spot) refuse("not_on_map", "entity ", entity.id(), " does not stand on a map");
    return *spot;
}

std::optional<Cell> find_free_cell(Job& job, Entity map, std::optional<Area> area) {
    const Grid ground = grid_of(job, map);
    const Area wanted = area.value_or(Area{{0, 0}, {max_grid_side, max_grid_side}});
    const Cell corner{std::max(wanted.first.x, 0), std::max(wanted.first.y, 0)};
    const std::int64_t width =
        std::int64_t{std::min(wanted.last.x, ground.width() - 1)} - corner.x + 1;
    const std::int64_t height =
        std::int64_t{std::min(wanted.last.y, ground.height() - 1)} - corner.y + 1;
    if (width <= 0 || height <= 0) return std::nullopt;

    // Random cells first, for an even spread; then all in turn, for a sparse or crowded map.
    const std::int64_t size = width * height;
    const Occupants& present = map.index(occupants);
    std::optional<Cell> shared;
    std::int64_t at = 0;
    int taken = 0;
    for (std::int64_t tried = 0; tried < random_tries + size && taken < max_taken_cells; ++tried) {
        at = tried < random_tries ? job.random(0, size - 1) : (at + 1) % size;
        const Cell candidate{corner.x + static_cast<std::int32_t>(at % width),
                             corner.y + static_cast<std::int32_t>(at / width)};
        if (!ground.is_open(candidate)) continue;
        if (!area && ground.region(candidate) != ground.largest_region()) continue;
        if (!present.is_taken(candidate)) return candidate;
        if (taken++ == 0) shared = candidate;
    }
    return shared;
}

void provide_placement(Module& module) {
    module.declare(cell, position);
    module.declare(occupants, cell, watch_range);
    module.declare(trigger, blocks_walking, blocks_shots, blocks_sight, open, body, obstacle,
                   carried);
    module.declare(type, blocks, removed);
    module.declare(entered);
    module.declare(leaving);
    module.declare(placed);
    module.declare(teleported);
    module.declare(walked);
    module.declare(walked_static);
    module.declare(warping);

    module.provide(place, place_entity);
    module.provide(step, step_entity);
    module.provide(distance, distance_between);
    module.provide(near, entities_near);
    module.on(entities::finish, leave_map, leave_priority);
    module.on(
        entities::moving,
        [](Job& job, Entity entity, std::optional<Entity> destination) {
            if (destination != entity.holder()) leave_map(job, entity);
        },
        leave_priority);
}

}  // namespace strake::maps
