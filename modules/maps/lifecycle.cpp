#include "lifecycle.hpp"

#include <strake/api/maps/loading.hpp>
#include <strake/api/storage.hpp>

#include "directory.hpp"
#include "placement.hpp"
#include "presence.hpp"
#include "rescue.hpp"
#include "spawns.hpp"
#include "spectators.hpp"

namespace strake::maps {
namespace {

/// After the game's own subscribers of `entities::finish`, which thus find the map intact.
constexpr int finish_priority = 900'000;

Entity create_map(Job& job, std::string_view proto, std::optional<Entity> location) {
    job.prototype(type, proto);
    if (location) location->expect(location_type);
    const Entity map = job.create(type, proto, location);
    initialise(job, map);
    return map;
}

Entity make_location(Job& job, std::optional<std::string_view> proto) {
    if (proto) job.prototype(location_type, *proto);
    const Entity location = job.create(location_type, proto.value_or(""));
    for (const content::Reference& map : location.get(location_maps)) {
        job.call(create, map.name, location);
    }
    job.raise(location_init, location);
    return location;
}

void regenerate_map(const Rescuer& rescuer, Job& job, Entity map) {
    if (map.expect(type).destroying())
        refuse("destroying", "map ", map.id(), " is being destroyed");
    // Those who stay stand nowhere meanwhile, so that they keep no spawn from its cell.
    const std::vector<Rescuer::Straggler> staying = rescuer.evacuate(job, map);
    for (const auto& [entity, at] : staying) {
        leave_map(job, entity);
        entity.move_to(map);
    }
    for (const Entity entity : map.children()) {
        if (entity.exists() && entity.holder() == map && !entity.is(spectator_type) &&
            !entity.get(kept)) {
            entity.destroy();
        }
    }
    Instance::of(job, map).forget_changes(map);
    populate(job, map);
    for (const auto& [entity, at] : staying) {
        if (!entity.exists() || entity.holder() != map || entity.get(cell)) continue;
        if (!try_placing(job, entity, {map, at})) strand(job, entity);
    }
    job.call(refresh, map);
    job.raise(map_init, map);
}

void finish_map(const Rescuer& rescuer, Job& job, Entity map) {
    job.raise(map_finish, map);
    for (const Rescuer::Straggler& one : rescuer.evacuate(job, map)) {
        if (one.entity.exists()) strand(job, one.entity);
    }
    eject_spectators(job, map);
    leave_location(job, map);
}

void finish_location(Job& job, Entity location) {
    // The kernel would skip that map's hooks and take its players along.
    for (const Entity map : location.children(type)) {
        if (!map.destroying()) continue;
        refuse("destroying", "location ", location.id(), " cannot be destroyed while its map ",
               map.id(), " is; post a job to do it afterwards");
    }
    job.raise(location_finish, location);
}

void destroy_target(Job& /*job*/, Entity target) {
    if (!target.is(location_type)) target.expect(type);
    target.destroy();
}

void keep_in_location(Job& /*job*/, Entity entity, std::optional<Entity> destination) {
    if (!entity.is(type) || destination == entity.holder()) return;
    for (const std::optional<Entity> holder : {entity.holder(), destination}) {
        if (holder && holder->is(location_type)) {
            refuse("forbidden", "a map's location is chosen when it is created");
        }
    }
}

void announce_restored(Job& job, Entity entity) {
    if (!entity.exists()) return;
    const Name kind = entity.type();
    if (kind == location_type.name) job.raise(location_restored, entity);
    if (kind != type.name) return;
    announce_if_awake(job, entity);
    job.raise(map_restored, entity);
}

Info describe_map(Job& job, Entity map) {
    const Instance& instance = Instance::of(job, map);
    const Grid& ground = instance.grid();
    return {std::string{name_of(ground.geometry())}, ground.width(), ground.height(),
            instance.blocked()};
}

}  // namespace

void initialise(Job& job, Entity map) {
    announce_if_awake(job, map);
    populate(job, map);
    join_location(job, map);
    if (map.exists()) job.raise(map_init, map);
}

void provide_lifecycle(Module& module) {
    const Rescuer& rescuer = module.keep<Rescuer>(module);
    module.define(type);
    module.define(location_type);
    module.declare(location_type, location_maps);
    module.declare(location_init);
    module.declare(location_finish);
    module.declare(map_init);
    module.declare(map_finish);
    module.declare(location_restored);
    module.declare(map_restored);
    module.on(storage::restored, announce_restored);
    module.provide(create, create_map);
    module.provide(create_location, make_location);
    module.provide(regenerate, std::bind_front(regenerate_map, std::cref(rescuer)));
    module.provide(destroy, destroy_target);
    module.provide(info, describe_map);
    module.on(entities::moving, keep_in_location);
    module.on(
        entities::finish,
        [&rescuer](Job& job, Entity entity) {
            const Name kind = entity.type();
            if (kind == type.name) finish_map(rescuer, job, entity);
            if (kind == location_type.name) finish_location(job, entity);
        },
        finish_priority);
}

}  // namespace strake::maps
