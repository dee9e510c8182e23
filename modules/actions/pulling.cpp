// Pulling. A step parts the two until its notice is delivered, so a grip that seems broken is
// judged in a job of its own.
#include <strake/api/actions/hauling.hpp>
#include <strake/api/critters.hpp>
#include <strake/api/maps/blocking.hpp>
#include <strake/api/maps/placement.hpp>
#include <strake/api/maps/reach.hpp>

#include "parts.hpp"
#include "ties.hpp"
#include "work.hpp"

namespace strake::actions {
namespace {

/// Lets go of what cannot be pulled now.
constexpr Operation<void(Entity)> test_grip{"actions.test_grip", {{"actor"}, "", Callers::modules}};
/// The key of the `test_grip` that follows a teleport. If the notice of a step finds that timer,
/// the step was onto a warp.
constexpr std::string_view after_jump = "actions.jumped";

bool yields_to_pull(Entity thing) {
    return thing.get(pullable) ||
           (thing.is(critters::type) && thing.get(draggable) && !is_able(thing));
}

/// All but the distance.
bool can_hold(Entity actor, Entity thing) {
    if (!thing.exists() || !thing.get(maps::cell) || !yields_to_pull(thing)) return false;
    if (!is_able(actor) || actor.get(maps::carried) || thing.get(maps::carried)) return false;
    return !thing.is(critters::type) || !is_walking(thing);
}

bool is_grip_broken(Job& job, Entity actor) {
    const std::optional<Entity> thing = actor.get(pulling);
    return thing && !(can_hold(actor, *thing) && maps::is_within_reach(job, actor, *thing));
}

/// The two may have parted unseen while the module was not loaded.
bool is_in_tow(Job& job, Entity actor, Entity thing) {
    constexpr std::int64_t max_lag = 8;
    return thing.holder() == actor.holder() && job.call(maps::distance, actor, thing) <= max_lag;
}

void take_hold(Job& job, Actor actor, Entity thing) {
    // The next walk is then planned at the slower pace.
    halt(job, actor.expect(critters::type));
    const Entity map = expect_haulable(job, actor, thing);
    if (actor.get(pulling) == thing) return;
    if (thing == actor || !yields_to_pull(thing)) {
        refuse("immovable", "entity ", thing.id(), " cannot be pulled");
    }
    expect_unreserved(actor, thing);
    for (const Entity other : tied_to(job, thing, map)) {
        if (other.get(pulling) == thing) refuse("reserved", "another pulls entity ", thing.id());
    }
    job.raise(may_pull, actor, thing);
    if (thing.is(critters::type)) halt(job, thing);
    release_grip(job, actor);
    actor.set(pulling, thing);
    job.raise(gripped, actor, thing, true);
}

double slow_down(Job& /*job*/, Entity critter, double speed) {
    const std::optional<Entity> thing = critter.get(pulling);
    return thing && thing->exists() ? speed * thing->get(pull_pace) / 100 : speed;
}

void note_jump(Job& job, Entity thing, Entity /*from_map*/, Cell /*from*/) {
    if (thing.exists() && thing.is(critters::type) && thing.get(pulling)) {
        job.schedule({.key = after_jump}, test_grip, thing);
    }
}

}  // namespace

void draw_along(Job& job, Entity critter, Cell from, Cell to) {
    const std::optional<Entity> thing = critter.get(pulling);
    const std::optional<Entity> map = critter.holder();
    const std::optional<Cell> at = critter.get(maps::cell);
    if (!thing || !map || !at || !can_hold(critter, *thing)) return;
    try {
        if (job.due(critter, after_jump)) {
            job.call(maps::place_near, *thing, *map, *at);
        } else if (at == to && is_in_tow(job, critter, *thing)) {
            // Of several steps in one job, only the last counts.
            job.call(maps::place, *thing, *map, from);
        }
    } catch (const Refusal&) {
        // It stays where it is, and the grip holds for as long as that is within reach.
        review_grip(job, critter);
    }
}

void review_grip(Job& job, Entity critter) {
    if (is_grip_broken(job, critter)) review_grip_later(job, critter);
}

void review_grip_later(Job& job, Entity critter) {
    if (critter.get(pulling)) job.schedule({.priority = Priority::high}, test_grip, critter);
}

bool release_grip(Job& job, Entity critter) {
    const std::optional<Entity> thing = critter.get(pulling);
    if (!thing) return false;
    critter.reset(pulling);
    job.raise(gripped, critter, *thing, false);
    return true;
}

void provide_pulling(Module& module) {
    module.declare(pullable, pull_pace);
    module.declare(critters::type, draggable, pulling);
    module.declare(may_pull);
    module.declare(gripped);
    module.provide(pull, take_hold);
    module.provide(let_go, [](Job& job, Actor actor) {
        return release_grip(job, actor.expect(critters::type));
    });
    module.provide(test_grip, [](Job& job, Entity actor) {
        if (is_grip_broken(job, actor)) release_grip(job, actor);
    });
    module.on(critters::pace, slow_down);
    module.on(maps::teleported, note_jump);
}

}  // namespace strake::actions
