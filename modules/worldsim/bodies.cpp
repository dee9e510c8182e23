// A traveller's critter: out of its record and back, on its way, and at its death.
#include <algorithm>

#include <strake/api/ai.hpp>
#include <strake/api/critters/activity.hpp>
#include <strake/api/critters/loading.hpp>
#include <strake/api/critters/near.hpp>
#include <strake/api/items.hpp>
#include <strake/api/maps.hpp>
#include <strake/api/maps/presence.hpp>

#include "travel.hpp"

namespace strake::worldsim {
namespace {

/// It vanishes this much farther off than it appears, so that it does not flicker at the edge.
constexpr std::int32_t parting_margin = 8;

/// Of a record: where its critter was last sent.
constexpr auto aim = state<std::optional<Cell>>("worldsim.aim", Storage::none);

/// Nothing for a corpse whose traveller has returned as another critter.
std::optional<Entity> record_behind(Entity critter) {
    const std::optional<Entity> record = critter.get(record_of);
    const bool is_linked = record && record->exists() && record->get(body_link) == critter;
    return is_linked && !record->destroying() ? record : std::nullopt;
}

Entity make_body(Job& job, Entity record, Entity map, Cell at) {
    const Prototype kind = job.prototype(traveller_type, record.get(kind_name));
    const Entity body = job.call(critters::create_near, kind.get(traveller_critter).name, map, at);
    // It outlives any map that it strays onto, even one that is not stored.
    body.set(maps::kept, true);
    body.set_storage_root();
    body.set(record_of, record);
    record.set(body_link, body);
    copy_memories(record, body);
    for (const auto& [proto, count] : kind.get(carries)) job.call(items::add, body, proto, count);
    return body;
}

void bring_out(Job& job, Entity record, Entity map, Cell at) {
    note_condition(job, record);
    if (record.get(died_at) || body_abroad(record)) return;
    const std::optional<Entity> known = body_of(record);
    if (known) job.call(maps::place_near, *known, map, at);
    const Entity body = known ? *known : make_body(job, record, map, at);
    record.reset(aim);
    job.raise(embodied, record, body);
}

void perish(Job& job, Entity record, std::optional<Entity> body) {
    record.set(died_at, job.now());
    record.reset(errand);
    unfile_record(record);
    if (body) copy_memories(*body, record);
    if (body && !body->destroying()) body->reset(maps::kept);
    job.raise(perished, record);
}

void on_body_finish(Job& job, Entity critter) {
    const std::optional<Entity> record = record_behind(critter);
    if (!record) return;
    if (!record->get(died_at)) perish(job, *record, critter);
    record->reset(body_link);
    stir_after(job, *record, Millis{0});
}

}  // namespace

std::optional<Entity> body_of(Entity record) {
    const std::optional<Entity> body = record.get(body_link);
    return body && body->exists() ? body : std::nullopt;
}

std::optional<Entity> body_abroad(Entity record) {
    const std::optional<Entity> body = body_of(record);
    return body && body->holder() != record ? body : std::nullopt;
}

bool is_busy(const Job& job, Entity body) {
    if (!critters::is_able(body)) return true;
    if (body.get(critters::carrier) || body.get(critters::riders.name).size() > 0) return true;
    const std::optional<Entity> place = body.holder();
    if (!place || !place->is(maps::type)) return true;
    // A player has taken it over.
    if (place->contains(maps::watchers, body) && body.get(maps::keeps_awake)) return true;
    return job.host().has(ai::go.name) &&
           (body.get(ai::stance) != ai::Stance::idle || body.get(ai::leader));
}

bool is_watched(Entity body, const TravelSettings& settings) {
    const std::optional<Entity> place = body.holder();
    if (!place) return false;
    const std::optional<Cell> at = body.get(maps::cell);
    // Whoever has put it in a group, or anywhere else, is in charge of it.
    if (!at) return true;
    const auto is_close = [&](Cell one) {
        return gap_between(one, *at) <= settings.near + parting_margin;
    };
    return std::ranges::any_of(onlookers_of(*place), is_close) ||
           std::ranges::any_of(body.keys(maps::seen_by),
                               [](Entity watcher) { return watcher.get(maps::keeps_awake); });
}

bool has_reached(Entity body, Cell goal) {
    const std::optional<Cell> at = body.get(maps::cell);
    return at && gap_between(*at, goal) <= 1;
}

void guide(Job& job, Entity record, Entity body, std::string_view map, Cell goal, bool insist) {
    const std::optional<Entity> place = body.holder();
    if (!place || place->proto().view() != map || is_busy(job, body)) return;
    if (record.get(aim) == goal &&
        (!insist || has_reached(body, goal) || critters::is_walking(body))) {
        return;
    }
    record.set(aim, goal);
    // Where it cannot go, it stays, and its journey goes on by the clock.
    attempt([&] {
        if (job.host().has(ai::go.name)) {
            job.call(ai::go, body, goal);
        } else if (!job.call(critters::walk, body, goal)) {
            job.call(critters::approach, body, std::vector{goal}, 1);
        }
    });
}

void withdraw(Job& job, Entity record, Entity body) {
    body.move_to(record);
    job.raise(withdrawn, record, body);
}

void note_condition(Job& job, Entity record) {
    if (!record.get(body_link)) return;
    const std::optional<Entity> body = body_of(record);
    const bool is_dead = !body || body->get(critters::condition) == critters::Condition::dead;
    if (is_dead == record.get(died_at).has_value()) return;
    if (is_dead) {
        perish(job, record, body);
        return;
    }
    record.reset(died_at);
    body->set(maps::kept, true);
    job.raise(returned, record);
}

void provide_bodies(Module& module) {
    module.declare(record_type, aim);
    module.declare(critters::type, record_of);
    module.declare(embodied);
    module.declare(withdrawn);
    module.declare(perished);
    module.declare(returned);
    module.provide(embody, bring_out);
    module.on(critters::finish, on_body_finish);
    module.on(critters::condition_changed, [](Job& job, Entity critter, critters::Condition) {
        if (const std::optional<Entity> record = record_behind(critter)) {
            note_condition(job, *record);
            stir_after(job, *record, Millis{0});
        }
    });
    // Something else, such as a teleport, may take it out of its record.
    module.on(maps::entered, [](Job& job, Entity entity, Entity /*map*/) {
        if (!entity.exists() || !entity.is(critters::type)) return;
        if (const auto record = record_behind(entity)) stir_after(job, *record, Millis{0});
    });
    // On disk it would pass for dead, and return as a second critter.
    module.on(critters::unloading, [](Job& /*job*/, Entity critter) {
        const std::optional<Entity> record = record_behind(critter);
        if (!record || record->get(died_at)) return;
        refuse("in_use", "critter ", critter.id(), " is a traveller; see worldsim.dismiss");
    });
}

}  // namespace strake::worldsim
