#include "fates.hpp"

#include <strake/api/items/events.hpp>

#include "buffs.hpp"
#include "loot.hpp"
#include "meters.hpp"
#include "respawns.hpp"

namespace strake::combat {
namespace {

/// The condition whose consequences have been drawn.
constexpr Property<Condition> handled{"combat.handled", Audience::server, Storage::durable,
                                      Condition::alive, content::forbidden};
/// Of a corpse: what the living critter closed its cells to.
constexpr Property<std::uint8_t> closed_in_life{"combat.closed_in_life", Audience::server,
                                                Storage::durable, 0, content::forbidden};

/// Wakes or respawns it.
constexpr Operation<void(Entity)> come_back{"combat.come_back"};
constexpr Operation<void(Entity)> decay{"combat.decay"};

constexpr std::array<std::pair<const Property<bool>*, std::uint8_t>, 3> blocking_keys{
    {{&maps::blocks_walking, closed_to_walking},
     {&maps::blocks_shots, closed_to_shots},
     {&maps::blocks_sight, closed_to_sight}}};

void clear_the_way(const Job& job, Entity corpse) {
    std::uint8_t closed = 0;
    for (const auto& [blocks, flag] : blocking_keys) {
        if (!corpse.get(*blocks)) continue;
        closed |= flag;
        corpse.set(*blocks, false);
    }
    if (closed != 0) corpse.set(closed_in_life, closed);
    if ((closed & closed_to_sight) != 0 && spot_of(corpse)) job.call(maps::refresh, corpse);
}

void block_again(const Job& job, Entity critter) {
    const std::uint8_t closed = critter.get(closed_in_life);
    critter.reset(closed_in_life);
    for (const auto& [blocks, flag] : blocking_keys) {
        if ((closed & flag) != 0) set_or_inherit(critter, *blocks, true);
    }
    if ((closed & closed_to_sight) != 0 && spot_of(critter)) job.call(maps::refresh, critter);
}

void come_back_in(const Job& job, Entity critter, Millis delay) {
    critter.set(back_at, job.now() + delay);
    job.schedule({.delay = delay, .storage = Storage::durable}, come_back, critter);
}

void die(const Job& job, Entity critter, std::optional<Entity> killer) {
    set_level(job, critter, Vital::health, 0);
    clear_the_way(job, critter);
    Millis wait{critter.get(respawn_time)};
    if (wait <= Millis{0} && is_played(job, critter)) wait = default_player_respawn;
    if (wait > Millis{0}) come_back_in(job, critter, wait);
    job.schedule({.delay = Millis{critter.get(corpse_time)}, .storage = Storage::durable}, decay,
                 critter);
    job.raise(killed, critter, killer);
    show(job, critter, "combat.killed", {{"killer", killer ? View{killer->id()} : View{}}});
    clear_buffs(job, critter);
    if (critter.exists()) drop_loot(job, critter, killer);
}

void rise(const Job& job, Entity critter) {
    job.cancel(critter, decay.name);
    fill_meters(job, critter);
    unbury(job, critter);
    if (critter.exists()) block_again(job, critter);
}

void follow_condition(const Job& job, Entity critter, std::optional<Entity> by) {
    if (!is_able(critter)) attempt([&] { critters::halt(job, critter); });
    if (!critter.exists()) return;
    const Condition now = critter.get(critters::condition);
    const Condition was = critter.get(handled);
    if (now == was || (was == Condition::alive && critter.get(max_health) <= 0)) return;
    set_or_inherit(critter, handled, now);
    critter.reset(back_at);
    job.cancel(critter, come_back.name);
    retune(job, critter);
    if (now == Condition::dead) {
        die(job, critter, by);
        return;
    }
    if (now == Condition::knocked_out) {
        come_back_in(job, critter, Millis{critter.get(knock_out_time)});
        job.raise(knocked_out, critter, by);
    }
    if (was == Condition::dead) rise(job, critter);
}

void wake_or_respawn(Job& job, Entity critter) {
    // `resume_fate` sets the timer again when it enters the world.
    if (!critter.holder()) return;
    if (is_dead(critter)) {
        if (!attempt([&] { job.call(respawn, critter); })) {
            come_back_in(job, critter, respawn_retry);
        }
        return;
    }
    const std::int64_t lack = critter.get(knock_out_at) + 1 - health_of(critter, job.now());
    if (lack > 0) add_level(job, critter, Vital::health, lack);
    befall(job, critter, Condition::alive);
}

void remove_corpse(Job& job, Entity critter) {
    if (!is_dead(critter) || is_played(job, critter)) return;
    if (critter.get(back_at)) {
        bury(job, critter);
    } else {
        critter.destroy();
    }
}

void restore_critter(Job& job, Entity critter) {
    befall(job, critter.expect(critters::type), Condition::alive);
    if (critter.exists()) clear_buffs(job, critter);
    if (critter.exists()) fill_meters(job, critter);
}

void expect_able_if_critter(Entity actor) {
    if (actor.is(critters::type)) critters::expect_able(actor);
}

}  // namespace

void befall(const Job& job, Entity critter, Condition next, std::optional<Entity> by) {
    job.call(critters::set_condition, critter, next);
    follow_condition(job, critter, by);
}

void resume_fate(const Job& job, Entity critter, bool is_new) {
    const Condition now = critter.get(critters::condition);
    if (now != critter.get(handled)) {
        if (is_new) {
            critter.set(handled, now);
        } else {
            follow_condition(job, critter, std::nullopt);
        }
        return;
    }
    const std::optional<Millis> due = critter.get(back_at);
    if (due && !job.due(critter, come_back.name)) {
        come_back_in(job, critter, std::max(*due - job.now(), Millis{0}));
    }
}

void provide_fates(Module& module) {
    module.declare(critters::type, knock_out_at, knock_out_time, corpse_time, respawn_time, back_at,
                   handled, closed_in_life);
    module.declare(knocked_out);
    module.declare(killed);
    module.provide(come_back, wake_or_respawn);
    module.provide(decay, remove_corpse);
    module.provide(restore, restore_critter);
    module.on(critters::condition_changed, [](Job& job, Entity critter, Condition /*was*/) {
        follow_condition(job, critter, std::nullopt);
    });
    module.on(critters::may_walk, [](Job&, Entity critter, Cell) {
        if (!is_able(critter)) critters::expect_able(critter);
    });
    module.on(critters::may_face, [](Job&, Entity critter, std::int32_t facing) {
        critters::expect_able(critter);
        return facing;
    });
    module.on(items::may_handle,
              [](Job&, Entity actor, Entity, Entity) { expect_able_if_critter(actor); });
    module.on(items::may_open, [](Job&, Entity actor, Entity) { expect_able_if_critter(actor); });
}

}  // namespace strake::combat
