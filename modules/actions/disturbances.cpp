// The events that may end an action, a grip or a ride.
#include <strake/api/critters/loading.hpp>
#include <strake/api/critters/standing.hpp>
#include <strake/api/items/events.hpp>
#include <strake/api/maps/placement.hpp>
#include <strake/api/players.hpp>

#include "parts.hpp"
#include "ties.hpp"
#include "work.hpp"

namespace strake::actions {
namespace {

void review_actor(Job& job, Entity critter) {
    review_work(job, critter);
    review_grip(job, critter);
}

/// Something has changed about where or how it stands.
void review_around(Job& job, Entity thing) {
    if (!thing.exists() || !is_tied(thing)) return;
    if (thing.is(critters::type)) review_actor(job, thing);
    for (const Entity actor : tied_to(job, thing, thing.holder().value_or(thing))) {
        review_actor(job, actor);
    }
}

/// It still stands there, so a review would find nothing amiss.
void on_leaving(Job& job, Entity thing, Entity map) {
    if (!thing.exists() || !is_tied(thing)) return;
    if (thing.is(critters::type) && !thing.destroying()) {
        interrupt(job, thing, Ending::moved);
        review_grip_later(job, thing);
    }
    for (const Entity actor : tied_to(job, thing, map)) {
        if (actor.destroying()) continue;
        const std::optional<Work> doing = actor.get(work);
        if (doing && doing->target == thing) interrupt(job, actor, Ending::target_lost);
        review_grip_later(job, actor);
    }
}

void on_condition_changed(Job& job, Entity critter, critters::Condition /*was*/) {
    // It may be in a group, which has no ties.
    review_work(job, critter);
    review_around(job, critter);
    if (is_able(critter)) return;
    get_off(job, critter);
    if (critter.exists()) throw_riders(job, critter);
}

void stop_all(Job& job, Entity critter) {
    interrupt(job, critter, Ending::left);
    release_grip(job, critter);
}

}  // namespace

void watch_disturbances(Module& module) {
    module.on(critters::stepped, [](Job& job, Entity critter, Cell from, Cell to) {
        if (!is_tied(critter)) return;
        draw_along(job, critter, from, to);
        review_around(job, critter);
    });
    module.on(critters::started,
              [](Job& job, Entity critter, bool /*was_walking*/) { review_around(job, critter); });
    module.on(critters::carried, [](Job& job, Entity critter, std::optional<Entity> /*carrier*/) {
        review_around(job, critter);
    });
    module.on(critters::transferred,
              [](Job& job, Entity critter, Entity /*from*/) { review_work(job, critter); });
    module.on(maps::placed, review_around);
    module.on(maps::leaving, on_leaving);
    module.on(critters::condition_changed, on_condition_changed);
    // Untyped, so that the change is not decoded.
    module.on(Notice<Entity, View>{items::moved.name},
              [](Job& job, Entity holder, View /*change*/) { review_work(job, holder); });
    module.on(critters::unloading, stop_all);
    module.on(players::capturing, [](Job& job, Entity /*player*/, Entity character) {
        if (!character.exists()) return;
        stop_all(job, character);
        get_off(job, character);
    });
}

}  // namespace strake::actions
