#include "visibility.hpp"

#include <algorithm>

namespace strake::maps {
namespace {

constexpr Operation<void(Entity)> refocus_all{"maps.refocus_all"};
constexpr Operation<void(Entity)> refocus{"maps.refocus"};

/// The one rule of sight.
bool can_see(const Grid& ground, Cell watcher, std::int32_t range, Cell target) {
    return ground.distance(watcher, target) <= range;
}

void set_sees(Entity watcher, Entity target, bool seen) {
    if (target.is(spectator_type)) return;
    if (seen) {
        watcher.insert(sees, target);
        target.insert(seen_by, watcher);
    } else {
        watcher.erase(sees, target);
        target.erase(seen_by, watcher);
    }
}

std::int32_t sight_of(Entity entity) {
    const std::int64_t given = entity.get(sight.name).as_int();
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(given, 0, max_sight));
}

/// Calls `change(entity, now_in)` for each entity that is in only one of the two.
template <class Change>
void each_difference(const std::vector<Entity>& sorted_old, std::vector<Entity> wanted,
                     Change change) {
    std::ranges::sort(wanted);
    for (const Entity old : sorted_old) {
        if (!std::ranges::binary_search(wanted, old)) change(old, false);
    }
    for (const Entity fresh : wanted) {
        if (!std::ranges::binary_search(sorted_old, fresh)) change(fresh, true);
    }
}

void set_views(Entity entity, std::vector<Entity> targets, std::vector<Entity> onlookers) {
    each_difference(entity.keys(sees), std::move(targets),
                    [&](Entity target, bool seen) { set_sees(entity, target, seen); });
    each_difference(entity.keys(seen_by), std::move(onlookers),
                    [&](Entity watcher, bool seen) { set_sees(watcher, entity, seen); });
}

void list_as_watcher(Entity map, Entity entity, bool listed) {
    if (map.contains(watchers, entity) == listed) return;
    if (listed) {
        map.insert(watchers, entity);
    } else {
        map.erase(watchers, entity);
    }
}

std::vector<Entity> visible_to(Job& job, Entity watcher) {
    const std::optional<Spot> spot = find_spot(watcher);
    if (!spot) return {};
    const Grid ground = grid_of(job, spot->map);
    const std::int32_t range = watcher.get(watch_range).value_or(sight_of(watcher));
    std::vector<Entity> found;
    for (const Entity other : spot->map.children()) {
        const std::optional<Cell> at = other.get(cell);
        if (other != watcher && at && !other.is(spectator_type) &&
            can_see(ground, spot->cell, range, *at)) {
            found.push_back(other);
        }
    }
    std::ranges::sort(found);
    return found;
}

/// A prototype's `sight` changes without a commit. One job a map finds the watchers that this
/// concerns, and each of those gets a job of its own.
void refocus_maps(Job& job) {
    for (const Entity map : job.list(type)) job.post({}, refocus_all, map);
}

void refocus_watchers(Job& job, Entity map) {
    for (const Entity watcher : map.keys(watchers)) {
        if (watcher.get(watch_range) != sight_of(watcher)) job.post({}, refocus, watcher);
    }
}

void review_where_it_stands(Job& job, Entity entity) {
    if (const std::optional<Spot> spot = find_spot(entity)) review(job, entity, *spot);
}

void set_watching(Job& job, Entity entity, bool on) {
    entity.set(watch_range, on ? std::optional{sight_of(entity)} : std::nullopt);
    review_where_it_stands(job, entity);
}

Entity make_spectator(Job& job, Entity map, std::optional<Cell> at,
                      std::optional<std::int32_t> range) {
    const Entity spectator = job.create(spectator_type, {}, map.expect(type));
    if (range) spectator.set(sight, *range);
    job.call(place, spectator, map, at);
    set_watching(job, spectator, true);
    return spectator;
}

}  // namespace

void review(Job& job, Entity entity, Spot spot) {
    std::int32_t range = entity.get(watch_range).value_or(blind);
    if (range != blind && range != sight_of(entity)) {
        range = sight_of(entity);
        entity.set(watch_range, range);
    }
    list_as_watcher(spot.map, entity, range != blind);

    const Grid ground = grid_of(job, spot.map);
    const Occupants& present = spot.map.index(occupants);
    std::vector<Entity> targets;
    std::vector<Entity> onlookers;
    present.each_in(Area::around(spot.cell, present.longest_range()), [&](const Occupant& other) {
        if (other.id == entity.id()) return;
        if (can_see(ground, spot.cell, range, other.cell)) targets.push_back(job.entity(other.id));
        if (can_see(ground, other.cell, other.range, spot.cell)) {
            onlookers.push_back(job.entity(other.id));
        }
    });
    set_views(entity, std::move(targets), std::move(onlookers));
}

void shift(Job& job, Entity entity, const Grid& ground, Spot from, Cell to) {
    entity.set(cell, to);
    const std::int32_t range = entity.get(watch_range).value_or(blind);
    if (range != blind && range != sight_of(entity)) {
        review(job, entity, {from.map, to});
        return;
    }
    const Occupants& present = from.map.index(occupants);
    if (present.longest_range() == blind) return;
    const Area affected =
        Area::around(to, present.longest_range() + ground.distance(from.cell, to));
    present.each_in(affected, [&](const Occupant& other) {
        if (other.id == entity.id()) return;
        const bool seeing = can_see(ground, to, range, other.cell);
        if (seeing != can_see(ground, from.cell, range, other.cell)) {
            set_sees(entity, job.entity(other.id), seeing);
        }
        const bool seen = can_see(ground, other.cell, other.range, to);
        if (seen != can_see(ground, other.cell, other.range, from.cell)) {
            set_sees(job.entity(other.id), entity, seen);
        }
    });
}

void vanish(Entity entity, Entity map) {
    set_views(entity, {}, {});
    list_as_watcher(map, entity, false);
}

void provide_visibility(Module& module) {
    module.declare(type, watchers);
    module.declare(sight, sees, seen_by, watch_range);
    module.define(spectator_type);
    module.declare(sees_through, concealed, checked_sight, modes);
    module.declare(looking);
    module.declare(appeared);
    module.declare(mode_changed);
    module.declare(changed);
    module.declare(disappeared);
    module.declare(ejected);
    module.provide(spectate, make_spectator);
    module.provide(maps::refresh, review_where_it_stands);
    module.provide(show_change, [](Job& job, Entity entity) {
        for (const Entity watcher : entity.keys(seen_by)) job.raise(changed, entity, watcher);
    });
    module.provide(watch, set_watching);
    module.provide(visible, visible_to);
    module.provide(refocus_all, refocus_watchers);
    module.provide(refocus, review_where_it_stands);
    module.on(schema_changed, refocus_maps);
}

}  // namespace strake::maps
