// Pushing: a timed action at whose end the target takes a step.
#include <strake/api/actions/hauling.hpp>
#include <strake/api/critters/standing.hpp>
#include <strake/api/maps/blocking.hpp>
#include <strake/api/maps/placement.hpp>
#include <strake/api/maps/reach.hpp>
#include <strake/api/maps/spot.hpp>

#include "parts.hpp"
#include "work.hpp"

namespace strake::actions {
namespace {

/// The end of a push.
constexpr Operation<void(Entity, Entity)> shove{"actions.shove",
                                                {{"actor", "target"}, "", Callers::modules}};

[[noreturn]] void refuse_blocked(Entity target) {
    refuse("blocked", "something is in the way of entity ", target.id());
}

/// The cell beyond the target; for one on the actor's own cell, the way that the actor faces.
Cell destination_of(Job& job, Entity actor, Entity target) {
    const Entity map = expect_haulable(job, actor, target);
    if (target == actor || !target.get(pushable)) {
        refuse("immovable", "entity ", target.id(), " cannot be pushed");
    }
    const Geometry geometry = maps::geometry_of(job, map);
    const Cell from = actor.get(maps::cell).value_or(Cell{});
    const Cell at = target.get(maps::cell).value_or(Cell{});
    const std::int32_t degrees =
        from == at ? actor.get(critters::facing) : facing_towards(geometry, from, at);
    const Cell to = neighbour(geometry, at, direction_of(geometry, degrees));
    if (!job.call(maps::can_stand, map, to, target)) refuse_blocked(target);
    return to;
}

Millis start_push(Job& job, Actor actor, Entity target) {
    expect_idle(actor);
    destination_of(job, actor, target);
    return job.call(
        start, actor, "push", Millis{target.get(push_time)},
        Options{.target = target, .reach = 1, .handler = std::string{shove.name.view()}});
}

void end_push(Job& job, Entity actor, Entity target) {
    if (target.is(critters::type)) halt(job, target);
    const Cell to = destination_of(job, actor, target);
    const Cell from = target.get(maps::cell).value_or(Cell{});
    if (!job.call(maps::step, target, to)) refuse_blocked(target);
    if (!target.exists()) return;
    // A step alone tells no client and brings no rider. A warp or trigger has placed it already.
    const std::optional<Entity> map = target.holder();
    if (map && target.get(maps::cell) == to) job.call(maps::place, target, *map, to);
    job.raise(pushed, actor, target, from);
}

}  // namespace

Entity expect_haulable(Job& job, Entity actor, Entity thing) {
    maps::expect_within_reach(job, critters::expect_able(actor), thing);
    if (actor.get(maps::carried) || thing.get(maps::carried)) {
        refuse("carried", "that cannot be done by or to one who is carried");
    }
    return actor.holder().value_or(actor);
}

void provide_pushing(Module& module) {
    module.declare(pushable, push_time);
    module.declare(pushed);
    module.provide(push, start_push);
    module.provide(shove, end_push);
}

}  // namespace strake::actions
