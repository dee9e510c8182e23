#include "placement.hpp"

#include <algorithm>

#include <strake/api/storage.hpp>

#include "visibility.hpp"

namespace strake::maps {
namespace {

constexpr int random_tries = 32;
/// How many taken cells to pass over before sharing one.
constexpr int max_taken_cells = 256;
constexpr std::int32_t pocket_cells = 4;
/// After every other subscriber, so that those find the entity where it stood and what they
/// do to it is cleared up too.
constexpr int leave_priority = 1'000'000;

bool accepts(const Instance& instance, Id entity, const Traits& traits, Cell at) {
    if (traits.floats()) return instance.grid().contains(at);
    if (traits.closes(closed_to_walking)) return fits_at(instance, entity, traits, at);
    return instance.has_room(at, traits.body.radius);
}

/// For choosing a cell: one that is sent off by itself will not be carried there.
Traits traits_on_foot(Entity entity) {
    Traits traits = Traits::of(entity);
    traits.carried = false;
    return traits;
}

Cell any_cell(Job& job, Entity entity, Entity map) {
    const std::optional<Cell> free =
        find_free_cell(job, Instance::of(job, map), entity.id(), traits_on_foot(entity));
    if (!free) refuse("blocked", "map ", map.id(), " has no open cell with room for it");
    return *free;
}

void check_cell(Job& job, Entity entity, Entity map, Cell wanted) {
    const Instance& instance = Instance::of(job, map);
    const Traits traits = Traits::of(entity);
    if (accepts(instance, entity.id(), traits, wanted)) return;
    const Grid& ground = instance.grid();
    if (!ground.contains(wanted)) {
        refuse("blocked", "cell ", to_text(wanted), " is outside the map, which is ",
               ground.width(), " by ", ground.height());
    }
    if (!entity.get(on_walls) && !instance.has_room(wanted, traits.body.radius)) {
        refuse("blocked", "cell ", to_text(wanted),
               traits.body.radius == 0 ? " is closed" : " has no room for a body of that size");
    }
    if (!traits.closes(closed_to_walking) || map.get(populating)) return;
    for (const Occupant* other : instance.covering(wanted, traits.body.radius)) {
        if (other->id == entity.id() || !other->closes(closed_to_walking)) continue;
        refuse("blocked", "cell ", to_text(wanted), " is taken");
    }
}

/// For one that was let onto the cell because it was carried, and that the move has set down.
void check_footing(Job& job, Entity entity, Spot spot) {
    if (entity.get(carried) || entity.get(on_walls)) return;
    if (!Instance::of(job, spot.map).has_room(spot.cell, body_of(entity).radius)) {
        refuse("blocked", "cell ", to_text(spot.cell), " has no room for it without its carrier");
    }
}

void check_placeable(Entity entity, Entity map) {
    if (entity.is(type) || entity.is(location_type)) {
        refuse("wrong_type", "a ", entity.type(), " cannot stand on a map");
    }
    if (entity.destroying()) refuse("destroying", "entity ", entity.id(), " is being destroyed");
    map.expect(type);
}

Cell place_entity(Job& job, Entity entity, Entity map, std::optional<Cell> wanted) {
    check_placeable(entity, map);
    const std::optional<Spot> from = spot_of(entity);
    const Spot to{map, wanted ? *wanted : any_cell(job, entity, map)};
    // One around whom a wall has been built may still stop where it is.
    if (wanted && from != to) check_cell(job, entity, map, to.cell);
    const bool was_carried = entity.get(carried);
    if (entity.holder() != map) entity.move_to(map);
    const std::optional<Cell> before = entity.get(cell);
    entity.set(cell, to.cell);
    entity.set(position, to.cell);
    review(job, entity, map, before);

    // A subscriber that sends it on has raised these for the newer move.
    if (!before) job.raise(entered, entity, map);
    if (stands_at(entity, to)) job.raise(placed, entity);
    if (was_carried && from != to && stands_at(entity, to)) check_footing(job, entity, to);
    if (from && from != to && stands_at(entity, to) && from->map.exists()) {
        job.raise(teleported, entity, from->map, from->cell);
    }
    return to.cell;
}

/// Whether the cell lies in a small sealed space, such as the inside of a rock.
bool is_in_pocket(const Grid& ground, Cell at) {
    if (!ground.is_open(at) || ground.region(at) == ground.largest_region()) return false;
    const auto is_connected = [&](Cell other) { return ground.region(other) == ground.region(at); };
    return std::ranges::count_if(cells_within(ground.geometry(), at, pocket_cells), is_connected) <=
           pocket_cells;
}

std::optional<Cell> nearest_cell(const Instance& instance, Entity entity, Cell wanted) {
    const Traits traits = traits_on_foot(entity);
    const Grid& ground = instance.grid();
    const Cell centre{std::clamp(wanted.x, 0, ground.width() - 1),
                      std::clamp(wanted.y, 0, ground.height() - 1)};
    // Of those equally many steps away: on the same side of any wall, then in the largest region.
    const auto rank_of = [&](Cell at) {
        const std::int64_t across = at.x - centre.x;
        const std::int64_t down = at.y - centre.y;
        return std::tuple{ground.region(at) != ground.region(centre),
                          ground.region(at) != ground.largest_region(),
                          (across * across) + (down * down)};
    };
    for (std::int32_t radius = 0; radius <= max_displacement; ++radius) {
        std::optional<Cell> best;
        for (const Cell at : cells_within(ground.geometry(), centre, radius)) {
            if (ground.distance(centre, at) != radius) continue;
            if (best && rank_of(at) >= rank_of(*best)) continue;
            if (!accepts(instance, entity.id(), traits, at)) continue;
            if (ground.region(at) == ground.region(centre) || !is_in_pocket(ground, at)) best = at;
        }
        if (best) return best;
    }
    return std::nullopt;
}

Cell place_close_to(Job& job, Entity entity, Entity map, Cell wanted) {
    check_placeable(entity, map);
    return place_entity(job, entity, map, nearest_cell(Instance::of(job, map), entity, wanted));
}

std::int64_t distance_between(Job& job, Entity from, Entity to) {
    const Spot start = expect_spot(from);
    const Spot end = expect_spot(to);
    if (start.map != end.map) {
        refuse("not_on_map", "entities ", from.id(), " and ", to.id(), " are on different maps");
    }
    const Instance& instance = Instance::of(job, start.map);
    const std::int32_t bodies =
        instance.find(from.id())->body.radius + instance.find(to.id())->body.radius;
    return std::max<std::int64_t>(instance.grid().distance(start.cell, end.cell) - bodies, 0);
}

std::vector<Entity> entities_near(Job& job, Entity map, Cell at, std::int32_t radius) {
    if (radius < 0) refuse("bad_radius", "a radius cannot be negative");
    const std::vector<const Occupant*> all = Instance::of(job, map).covering(at, radius);
    std::vector<Entity> found;
    found.reserve(all.size());
    for (const Occupant* other : all) found.push_back(job.entity(other->id));
    return found;
}

/// One that was on a map at a crash and is loaded by itself still has its cell, but not the map.
void forget_cell(Job& /*job*/, Entity entity, std::optional<Id> /*former_holder*/) {
    if (!entity.exists() || entity.holder() || !entity.get(cell)) return;
    entity.reset(cell);
    entity.reset(position);
}

}  // namespace

Spot expect_spot(Entity entity) {
    const std::optional<Spot> spot = spot_of(entity);
    if (!spot) refuse("not_on_map", "entity ", entity.id(), " does not stand on a map");
    return *spot;
}

bool stands_at(Entity entity, Spot spot) {
    return entity.exists() && spot_of(entity) == spot;
}

bool fits_at(const Instance& instance, Id entity, const Traits& traits, Cell at) {
    if (!instance.grid().contains(at)) return false;
    const Occupant* here = instance.find(entity);
    return here != nullptr ? instance.ground().fits(at, here->body, here->cell)
                           : instance.ground().fits(at, traits.body.radius);
}

std::optional<Cell> find_free_cell(Job& job, const Instance& instance, Id entity,
                                   const Traits& traits, std::optional<Area> area) {
    const Grid& ground = instance.grid();
    const Area cells = area.value_or(Area::of(ground)).within(Area::of(ground));
    if (cells.empty()) return std::nullopt;
    const std::int64_t width = cells.last.x - cells.first.x + 1;
    const std::int64_t size = width * (cells.last.y - cells.first.y + 1);

    // Random cells first, for an even spread; then all in turn, for a sparse or crowded map.
    std::optional<Cell> shared;
    std::int64_t at = 0;
    int taken = 0;
    for (std::int64_t tried = 0; tried < random_tries + size && taken < max_taken_cells; ++tried) {
        at = tried < random_tries ? job.random(0, size - 1) : (at + 1) % size;
        const Cell candidate{cells.first.x + static_cast<std::int32_t>(at % width),
                             cells.first.y + static_cast<std::int32_t>(at / width)};
        if (!area && ground.region(candidate) != ground.largest_region()) continue;
        if (!accepts(instance, entity, traits, candidate)) continue;
        if (instance.layout().marks(candidate).empty() &&
            instance.covering(candidate, traits.body.radius).empty()) {
            return candidate;
        }
        if (taken++ == 0) shared = candidate;
    }
    return shared;
}

void leave_map(Job& job, Entity entity) {
    std::optional<Spot> spot = spot_of(entity);
    if (!spot) return;
    job.raise(leaving, entity, spot->map);
    spot = entity.exists() ? spot_of(entity) : std::nullopt;
    if (!spot) return;
    entity.reset(cell);
    entity.reset(position);
    vanish(job, entity, spot->map, spot->cell);
}

void provide_placement(Module& module) {
    module.declare(cell, position, on_walls);
    module.declare(type, populating);
    module.declare(entered);
    module.declare(leaving);
    module.declare(placed);
    module.declare(teleported);
    module.provide(place, place_entity);
    module.provide(place_near, place_close_to);
    module.provide(distance, distance_between);
    module.provide(near, entities_near);
    module.on(storage::loaded, forget_cell, leave_priority);
    module.on(entities::finish, leave_map, leave_priority);
    module.on(
        entities::moving,
        [](Job& job, Entity entity, std::optional<Entity> destination) {
            if (destination != entity.holder()) leave_map(job, entity);
        },
        leave_priority);
}

}  // namespace strake::maps
