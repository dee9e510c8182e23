#include "spectators.hpp"

#include <strake/api/storage.hpp>

#include "instance.hpp"

namespace strake::maps {
namespace {

Entity make_spectator(Job& job, Entity map, std::optional<Cell> at,
                      std::optional<std::int32_t> range) {
    if (range && (*range < 0 || *range > max_sight)) {
        refuse("bad_radius", "a sight of ", *range, " is not from 0 to ", max_sight);
    }
    const Entity spectator = job.create(spectator_type, {}, map.expect(type));
    if (range) spectator.set(sight, *range);
    spectator.set(watching, true);
    job.call(place, spectator, map, at);
    return spectator;
}

/// Those on a stored map were stored with it, but whoever watched through them is gone.
void sweep_spectators(Task& task) {
    for (const Entity old : task.run([](Job& job) { return job.list(spectator_type); })) {
        task.run([&](Job& job) {
            const std::optional<Entity> spectator = job.find(old.id());
            if (spectator && !spectator->get(watching)) spectator->destroy();
        });
    }
}

/// The same on a map that a start left on disk.
void sweep_loaded(Job& /*job*/, Entity entity, std::optional<Id> /*former_holder*/) {
    if (!entity.exists()) return;
    for (const Entity map : entity.is(type) ? std::vector{entity} : entity.children(type)) {
        for (const Entity spectator : map.children(spectator_type)) {
            if (spectator.exists() && !spectator.get(watching)) spectator.destroy();
        }
    }
}

}  // namespace

void eject_spectators(Job& job, Entity map) {
    for (const Entity spectator : map.children(spectator_type)) {
        if (!spectator.exists() || spectator.destroying() || spectator.holder() != map) continue;
        spectator.move_to(std::nullopt);
        job.raise(ejected, spectator, map);
    }
}

void provide_spectators(Module& module) {
    module.define(spectator_type);
    module.declare(ejected);
    module.provide(spectate, make_spectator);
    module.on_boot(sweep_spectators);
    module.on(storage::loaded, sweep_loaded);
}

}  // namespace strake::maps
