#include "rescue.hpp"

#include <stdexcept>

#include <strake/api/storage.hpp>

#include "directory.hpp"
#include "placement.hpp"
#include "visibility.hpp"

namespace strake::maps {
namespace {

constexpr Operation<void(Entity)> adapt{"maps.adapt"};
constexpr Operation<void(Entity)> unstick{"maps.unstick"};

/// After the game's own subscribers, which may clear the map.
constexpr int vacated_priority = 900'000;

bool is_doomed(Entity map) {
    const std::optional<Entity> holder = map.holder();
    return map.destroying() || (holder && holder->destroying());
}

std::vector<Entity> kept_within(Entity map) {
    std::vector<Entity> found;
    std::vector<Entity> pending{map};
    while (!pending.empty()) {
        const Entity holder = pending.back();
        pending.pop_back();
        for (const Entity one : holder.children()) {
            if (!one.destroying()) (one.get(kept) ? found : pending).push_back(one);
        }
    }
    return found;
}

bool is_within(Entity entity, Entity map) {
    if (!entity.exists()) return false;
    std::optional<Entity> above = entity.holder();
    while (above && above != map) above = above->holder();
    return above.has_value();
}

bool is_stuck(const Instance& instance, Entity entity) {
    const Occupant* one = instance.find(entity.id());
    if (one == nullptr || instance.clear_of_walls(one->cell, one->body.radius)) return false;
    return !instance.grid().contains(one->cell) || !(one->floats() || entity.get(on_walls));
}

/// Prototypes and terrain change without a commit, at a reload or while the server is down.
void adapt_maps(Job& job) {
    for (const Entity map : job.list(type)) job.post({}, adapt, map);
}

/// The same for those that were on disk meanwhile.
void adapt_loaded(Job& job, Entity entity, std::optional<Id> /*former_holder*/) {
    if (!entity.exists()) return;
    if (entity.is(type)) job.post({}, adapt, entity);
    for (const Entity map : entity.children(type)) job.post({}, adapt, map);
}

/// Players would vanish with it.
void check_vacated(Job& /*job*/, Entity map) {
    if (!map.exists() || !map.is(type)) return;
    for (const auto& present : {kept_within(map), map.keys(watchers)}) {
        if (present.empty()) continue;
        refuse("in_use", "map ", map.id(), " cannot be unloaded while ", present.front().type(),
               " ", present.front().id(), " is on it; move that first");
    }
}

/// Each who is stuck gets a job of its own, so that one failure costs nobody else.
void adapt_map(Job& job, Entity map) {
    const Instance& instance = Instance::of(job, map);
    for (const Entity entity : map.children()) {
        if (is_stuck(instance, entity)) job.post({}, unstick, entity);
    }
    refresh_gradually(job, map);
}

}  // namespace

Rescuer::Rescuer(Module& module)
    : fallback_(module.setting<std::string>("fallback", "")),
      fallback_at_(module.setting<std::optional<Cell>>("fallback_at", std::nullopt)) {
    if (fallback_at_ && fallback_.empty()) {
        module.reject_setting("fallback_at", "it needs maps.fallback, which names the map");
    }
    module.declare(kept);
    module.declare(choosing_refuge);
    module.declare(stranded);
    module.provide(adapt, adapt_map);
    module.provide(unstick, [this](Job& job, Entity entity) { free_from_wall(job, entity); });
    module.on(schema_changed, adapt_maps);
    module.on(storage::loaded, adapt_loaded);
    module.on(storage::unloading, check_vacated, vacated_priority);
    module.on_boot([](Task& task) { task.run(adapt_maps); });
    if (fallback_.empty()) return;
    module.needs(content::api);
    module.on_prepare([this](Task& task) {
        check_setting(task.call(describe_schema), "fallback", fallback_, {type});
    });
    module.on_boot([this](Task& task) {
        if (task.run([&](Job& job) { return find_generated(job, fallback_).has_value(); })) return;
        task.host().warn("the setting maps.fallback names '", fallback_,
                         "', which maps.generate has not made or which is unloaded; nobody can be "
                         "sent there");
    });
}

std::optional<Place> Rescuer::refuge_of(Job& job, Entity entity, Entity map) const {
    std::optional<Place> refuge;
    const auto usual = fallback_.empty() ? std::nullopt : find_generated(job, fallback_);
    if (usual && !is_doomed(*usual)) refuge = Place{*usual, fallback_at_};
    try {
        const std::optional<Place> chosen = job.raise(choosing_refuge, entity, map, refuge);
        if (chosen && chosen->map.exists() && chosen->map.is(type) && !is_doomed(chosen->map)) {
            return chosen;
        }
    } catch (const std::runtime_error& cause) {
        job.host().warn("choosing a refuge for entity ", entity.id(), " failed: ", cause.what());
    }
    return refuge;
}

std::vector<Rescuer::Straggler> Rescuer::evacuate(Job& job, Entity map) const {
    std::vector<Straggler> rest;
    for (const Entity entity : kept_within(map)) {
        // It may have gone along with an earlier one.
        if (!is_within(entity, map)) continue;
        const std::optional<Place> refuge = refuge_of(job, entity, map);
        if (refuge && refuge->map == map && refuge->at) {
            rest.push_back({entity, refuge->at});
        } else if (!refuge || refuge->map == map || !try_placing(job, entity, *refuge)) {
            rest.push_back({entity, entity.get(cell)});
        }
    }
    std::erase_if(rest, [&](const Straggler& one) { return !is_within(one.entity, map); });
    return rest;
}

void Rescuer::free_from_wall(Job& job, Entity entity) const {
    const std::optional<Spot> spot = spot_of(entity);
    if (!spot) return;
    if (!is_stuck(Instance::of(job, spot->map), entity)) return;
    if (try_placing(job, entity, {spot->map, spot->cell}) || !entity.get(kept)) return;
    if (const auto refuge = refuge_of(job, entity, spot->map)) try_placing(job, entity, *refuge);
}

bool try_placing(Job& job, Entity entity, const Place& to) {
    try {
        if (to.at) {
            job.call(place_near, entity, to.map, *to.at);
        } else {
            job.call(place, entity, to.map);
        }
        return true;
    } catch (const std::runtime_error& cause) {
        job.host().warn("entity ", entity.id(), " cannot be moved to safety on map ", to.map.id(),
                        ": ", cause.what());
        return false;
    }
}

void strand(Job& job, Entity entity) {
    if (entity.stored()) entity.set_storage_root();
    entity.move_to(std::nullopt);
    job.raise(stranded, entity);
}

}  // namespace strake::maps
