// A critter's life: made, moved from place to place, and destroyed.
#include <strake/api/critters/near.hpp>
#include <strake/api/critters/standing.hpp>
#include <strake/api/maps.hpp>

#include "groups.hpp"
#include "intent.hpp"
#include "loading.hpp"
#include "recovery.hpp"
#include "riders.hpp"
#include "routes.hpp"

namespace strake::critters {
namespace {

constexpr int before_the_game = -900'000;
/// But before `maps` takes the critter off its cell.
constexpr int after_the_game = 900'000;

Entity make_critter(Job& job, std::string_view proto, Entity map, std::optional<Cell> at) {
    job.prototype(type, proto);
    const Entity critter = job.create(type, proto, map.expect(maps::type));
    job.call(maps::place, critter, map, at);
    return critter;
}

void announce_init(Job& job, Entity critter) {
    if (critter.exists() && critter.is(type)) job.raise(init, critter, true);
}

Entity bring_to_life(Job& job, Entity critter, std::string_view proto) {
    announce_init(job, critter);
    if (!critter.exists()) refuse("destroyed", "the new '", proto, "' was destroyed by a hook");
    return critter;
}

Entity create_critter(Job& job, std::string_view proto, Entity map, std::optional<Cell> at) {
    return bring_to_life(job, make_critter(job, proto, map, at), proto);
}

Entity create_critter_near(Job& job, std::string_view proto, Entity map, Cell at) {
    job.prototype(type, proto);
    const Entity critter = job.create(type, proto, map.expect(maps::type));
    job.call(maps::place_near, critter, map, at);
    return bring_to_life(job, critter, proto);
}

void spawn(Job& job, Entity map, std::string_view proto, Cell at,
           std::optional<std::int64_t> amount) {
    if (!content::has_prototype(job, type, proto)) return;
    if (amount) refuse("bad_spawn", "critters do not stack; give 'count' instead of 'amount'");
    make_critter(job, proto, map, at);
}

void reset_clients(Job& /*job*/, Entity critter) {
    critter.set(resets, critter.expect(type).get(resets) + 1);
}

void on_placed(Job& job, Entity critter) {
    if (!critter.exists() || !critter.is(type)) return;
    const std::optional<Entity> below = critter.get(carrier);
    if (below && (!below->exists() || below->get(maps::cell) != critter.get(maps::cell))) {
        set_down(job, critter);
    }
    abandon_walk(job, critter, Ending::transferred);
    if (!is_rider(critter)) update(critter, offset, {});
    reset_clients(job, critter);
    transfer_riders(job, critter);
}

void on_teleported(Job& job, Entity critter, Entity from, Cell /*at*/) {
    // `on_moving` has told of a change of map.
    if (critter.exists() && critter.is(type) && critter.holder() == from) {
        job.raise(transferred, critter, from);
    }
}

void on_turning(Job& /*job*/, Entity critter, std::int32_t degrees) {
    if (!critter.exists() || !critter.is(type)) return;
    update(critter, facing, ((degrees % 360) + 360) % 360);
    align_riders(critter);
}

bool is_place(std::optional<Entity> holder) {
    return holder && (holder->is(maps::type) || holder->is(group));
}

void on_moving(Job& job, Entity critter, std::optional<Entity> to) {
    if (!critter.exists() || !critter.is(type) || to == critter.holder()) return;
    const std::optional<Entity> from = critter.holder();
    const bool between_places = is_place(from) && is_place(to);
    if (from && from->is(group)) {
        release_member(job, critter, *from);
        if (!critter.exists() || critter.holder() != from) {
            refuse("interrupted", "a hook moved or destroyed the critter as it left its group");
        }
    }
    abandon_walk(job, critter, Ending::transferred);
    const std::optional<Entity> below = critter.get(carrier);
    if (below && (!below->exists() || below->holder() != to)) set_down(job, critter);
    if (!is_place(to)) set_riders_down(job, critter);
    update(critter, offset, {});
    if (to && to->is(group)) admit_member(job, critter, *to);
    if (between_places) job.raise(transferred, critter, *from);
}

void announce_finish(Job& job, Entity critter) {
    if (critter.is(type)) job.raise(finish, critter);
}

void untie(Job& job, Entity critter) {
    if (!critter.exists() || !critter.is(type)) return;
    if (const std::optional<Entity> from = critter.holder(); from && from->is(group)) {
        release_member(job, critter, *from);
    }
    set_riders_down(job, critter);
    set_down(job, critter);
}

void change_condition(Job& job, Entity critter, Condition next) {
    const Condition was = critter.expect(type).get(condition);
    if (was == next) return;
    critter.set(condition, next);
    job.raise(condition_changed, critter, was);
}

}  // namespace
}  // namespace strake::critters

STRAKE_MODULE(critters, module) {
    using namespace strake;
    using namespace strake::critters;
    module.offers(api);
    module.needs(maps::api);
    module.define(type);
    module.declare(type, name, condition, faction, resets);
    module.declare(condition_changed);
    module.declare(init);
    module.declare(finish);
    module.declare(transferred);
    provide_walking(module);
    provide_routes(module);
    provide_intent(module);
    provide_riders(module);
    provide_groups(module);
    provide_recovery(module);
    provide_loading(module);
    module.provide(create, create_critter);
    module.provide(create_near, create_critter_near);
    module.provide(set_condition, change_condition);
    module.provide(resend, reset_clients);
    module.provide(transfer, [](Job& job, Entity critter, Entity map, std::optional<Cell> at) {
        return job.call(maps::place, critter.expect(type), map, at);
    });
    module.on(maps::spawning, spawn);
    module.on(maps::spawned, announce_init);
    module.on(maps::turning, on_turning);
    // So that the game's subscribers may start the next walk.
    module.on(maps::placed, on_placed, before_the_game);
    module.on(maps::teleported, on_teleported, before_the_game);
    module.on(entities::moving, on_moving, after_the_game);
    module.on(entities::finish, announce_finish, before_the_game);
    module.on(entities::finish, untie, after_the_game);
}
