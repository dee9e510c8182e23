#include "riders.hpp"

#include <algorithm>
#include <stdexcept>

#include <strake/api/maps.hpp>

#include "walking.hpp"

namespace strake::critters {
namespace {

/// Hooks run between two visits, so each rider is checked when its turn comes.
template <class Visit>
void each_rider(Entity critter, Visit visit) {
    if (critter.get(riders.name).size() == 0) return;
    for (const Entity rider : critter.keys(riders)) {
        if (critter.exists() && rider.exists() && rider.get(carrier) == critter) visit(rider);
    }
}

void align(Entity rider, Entity with) {
    update(rider, plan, with.get(plan));
    update(rider, offset, with.get(offset));
    update(rider, facing, with.get(facing));
    update(rider, maps::position, rider.get(maps::cell));
    align_riders(rider);
}

/// A game's refusal to let a rider move must not hold its carrier back.
template <class Move>
void move_or_set_down(Job& job, Entity rider, Move move) {
    try {
        if (move()) return;
    } catch (const std::runtime_error& cause) {
        job.host().warn("critter ", rider.id(), " cannot follow its carrier: ", cause.what());
    }
    set_down(job, rider);
}

std::size_t riders_above(Entity critter) {
    std::size_t most = 0;
    each_rider(critter, [&](Entity rider) { most = std::max(most, 1 + riders_above(rider)); });
    return most;
}

void check_load(Entity rider, Entity onto) {
    std::size_t depth = riders_above(rider);
    Entity bottom = onto;
    for (std::optional<Entity> below = onto; below; below = below->get(carrier)) {
        if (below == rider) {
            refuse("carries_itself", "critter ", rider.id(), " cannot come to carry itself");
        }
        bottom = *below;
        ++depth;
    }
    if (depth > max_rider_depth || party_size(bottom) + party_size(rider) > max_riders + 1) {
        refuse("too_many_riders", "a critter carries at most ", max_riders, " others, ",
               max_rider_depth, " on top of one another");
    }
}

void set_carried(Job& job, Entity rider, std::optional<Entity> by) {
    rider.set(carrier, by);
    rider.set(maps::carried, by.has_value());
    if (rider.get(maps::blocks_sight) && rider.get(maps::cell)) job.call(maps::refresh, rider);
    job.raise(carried, rider, by);
}

void attach_rider(Job& job, Entity rider, Entity onto) {
    cut_stale_ties(job, onto.expect(type));
    if (rider.expect(type).get(carrier) == onto) return;
    const std::optional<Entity> place = onto.holder();
    const std::optional<Cell> at = onto.get(maps::cell);
    if (!place || place != rider.holder() || !(at || place->is(group))) {
        refuse("not_together", "critters ", rider.id(), " and ", onto.id(),
               " are not on one map or in one group");
    }
    set_down(job, rider);
    check_load(rider, onto);
    abandon_walk(job, rider, Ending::attached);
    onto.insert(riders, rider);
    set_carried(job, rider, onto);
    if (at && rider.get(maps::cell) != at) job.call(maps::place, rider, *place, at);
    align_riders(onto);
}

}  // namespace

std::size_t party_size(Entity critter) {
    std::size_t size = 1;
    each_rider(critter, [&](Entity rider) { size += party_size(rider); });
    return size;
}

void align_riders(Entity critter) {
    each_rider(critter, [&](Entity rider) { align(rider, critter); });
}

void bring_riders(Job& job, Entity critter) {
    each_rider(critter, [&](Entity rider) {
        const std::optional<Cell> from = rider.get(maps::cell);
        const std::optional<Cell> to = critter.get(maps::cell);
        if (!from || !to || from == to) return;
        move_or_set_down(job, rider, [&] {
            try {
                if (!job.call(maps::step, rider, *to)) return false;
                job.raise(stepped, rider, *from, *to);
            } catch (const Refusal& cause) {
                // Cells are stored lazily, so after a crash the two may have come back apart.
                if (cause.code() != "too_far") throw;
                job.call(maps::place, rider, critter.holder().value_or(critter), to);
            }
            return true;
        });
        bring_riders(job, rider);
    });
}

void transfer_riders(Job& job, Entity critter) {
    each_rider(critter, [&](Entity rider) {
        move_or_set_down(job, rider, [&] {
            const std::optional<Entity> place = critter.holder();
            if (!place) return false;
            if (place->is(group)) {
                job.call(travel, rider, place);
            } else {
                job.call(maps::place, rider, *place, critter.get(maps::cell));
            }
            return true;
        });
    });
    if (critter.exists()) align_riders(critter);
}

void set_down(Job& job, Entity critter) {
    const std::optional<Entity> below = critter.get(carrier);
    if (!below) return;
    if (below->exists()) below->erase(riders, critter);
    if (const std::optional<WalkPlan> route = critter.get(plan)) {
        const Pose at = pose_in(critter, Walk{*route, job.now()});
        critter.reset(plan);
        update(critter, maps::position, critter.get(maps::cell));
        update(critter, offset, at.offset);
        update(critter, facing, at.facing);
        align_riders(critter);
    }
    set_carried(job, critter, std::nullopt);
}

void set_riders_down(Job& job, Entity critter) {
    each_rider(critter, [&](Entity rider) { set_down(job, rider); });
}

void cut_stale_ties(Job& job, Entity critter) {
    const auto is_near = [&](Entity other) {
        return other.exists() && other.holder() == critter.holder();
    };
    if (const std::optional<Entity> below = critter.get(carrier); below && !is_near(*below)) {
        set_down(job, critter);
    }
    for (const Entity rider : critter.keys(riders)) {
        if (is_near(rider)) continue;
        if (rider.exists() && rider.get(carrier) == critter) set_down(job, rider);
        critter.erase(riders, rider);
    }
}

void provide_riders(Module& module) {
    module.declare(type, carrier, riders);
    module.declare(carried);
    module.provide(attach, attach_rider);
    module.provide(detach, [](Job& job, Entity rider) { set_down(job, rider.expect(type)); });
    // For a carrier that was moved by `Entity::move_to` alone.
    module.on(transferred,
              [](Job& job, Entity critter, Entity /*from*/) { cut_stale_ties(job, critter); });
}

}  // namespace strake::critters
