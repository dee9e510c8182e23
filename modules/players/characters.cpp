#include "characters.hpp"

#include <algorithm>
#include <vector>

#include <strake/api/accounts.hpp>
#include <strake/api/content.hpp>
#include <strake/api/critters.hpp>
#include <strake/api/items.hpp>
#include <strake/api/storage.hpp>

namespace strake::players {
namespace {

/// Of the world: what `set_start` chose.
constexpr Property<std::optional<maps::Place>> chosen_start{
    "players.start", Audience::server, Storage::durable, {}, content::forbidden};

std::string character_key(Entity owner) {
    return cat("players.character:", owner.id());
}

/// False if it is refused.
template <class Attempt>
bool succeeds(Attempt attempt) {
    try {
        attempt();
        return true;
    } catch (const Refusal&) {
        return false;
    }
}

bool put_near(const Job& job, Entity critter, const maps::Place& place) {
    return place.at &&
           (succeeds([&] { job.call(critters::transfer, critter, place.map, place.at); }) ||
            succeeds([&] { job.call(maps::place_near, critter, place.map, *place.at); }));
}

/// A group that has ended or filled up meanwhile leaves it travelling alone.
bool rejoin(const Job& job, Entity critter, Entity group) {
    return succeeds([&] { job.call(critters::travel, critter, group); }) ||
           succeeds([&] { job.call(critters::travel, critter); });
}

void remember_place(Job& /*job*/, Entity entity, Entity /*map*/) {
    if (entity.get(is_player)) entity.set(last_place, place_of(entity));
}

/// A character is stored with a holder only if it was in the world at a crash.
void recall_place(Job& job, Entity entity, std::optional<Id> former_holder) {
    if (!former_holder || !entity.exists() || !entity.is(critters::type) ||
        !entity.get(is_player)) {
        return;
    }
    const Entity holder = job.entity(*former_holder);
    if (const auto at = entity.get(maps::cell)) {
        entity.set(last_place, maps::Place{holder, at});
    } else if (!holder.exists() || holder.is(critters::group)) {
        entity.set(last_group, holder);
    }
}

void choose_start(Job& job, std::optional<Entity> map, std::optional<Cell> at) {
    if (!map) {
        job.world().reset(chosen_start);
        return;
    }
    map->expect(maps::type);
    // Refuses a cell on which nobody can stand.
    if (at) job.call(maps::find_path, *map, *at, *at);
    job.world().set(chosen_start, maps::Place{*map, at});
}

void check_prototype(View schema, std::string_view setting, const EntityType& type,
                     const std::string& name) {
    std::vector<std::string> known;
    for (const View prototype : schema["prototypes"].items()) {
        if (prototype["type"].as_text() == type.name.view()) {
            known.emplace_back(prototype["name"].as_text());
        }
    }
    if (std::ranges::find(known, name) != known.end()) return;
    refuse("unknown_prototype", "the setting players.", setting, " names no ", type.name,
           " prototype: '", name, "'", did_you_mean(name, known));
}

void check_start(Task& task, const Start& start) {
    const Value schema = task.call(describe_schema);
    check_prototype(schema, "prototype", critters::type, start.prototype);
    if (!start.map.empty()) check_prototype(schema, "start_map", maps::type, start.map);
    for (const auto& item : start.items) {
        check_prototype(schema, "start_items", items::type, item.first);
    }
}

}  // namespace

const Start& declare_characters(Module& module) {
    Start& start = module.keep<Start>();
    start.prototype = module.setting<std::string>("prototype", "player");
    start.map = module.setting<std::string>("start_map", "");
    start.items = module.setting<decltype(start.items)>("start_items", {});
    for (const auto& [item, count] : start.items) {
        if (count < 1) {
            module.reject_setting("start_items", cat("the count of '", item, "' must be positive"));
        }
    }
    module.on_prepare([&start](Task& task) { check_start(task, start); });
    module.declare(critters::type, account, is_player, last_place, last_group);
    module.declare(chosen_start, storage::on_demand);
    module.provide(set_start, choose_start);
    module.on(maps::leaving, remember_place);
    module.on(storage::loaded, recall_place);
    return start;
}

maps::Place start_place(const Job& job, const Start& start) {
    if (const auto chosen = job.world().get(chosen_start); chosen && if_alive(chosen->map)) {
        return *chosen;
    }
    if (start.map.empty()) {
        refuse("no_start_map", "the server has no map for new players; its admin must set ",
               "players.start_map or call players.set_start");
    }
    const Entity map = job.call(maps::find, start.map);
    if (!map.exists()) {
        refuse("no_start_map", "the map for new players is unloaded; the server's admin must ",
               "load it or call players.set_start");
    }
    return {map, std::nullopt};
}

std::optional<maps::Place> place_of(Entity entity) {
    const auto holder = entity.holder();
    if (!holder || !holder->is(maps::type)) return std::nullopt;
    return maps::Place{*holder, entity.get(maps::cell)};
}

std::optional<Entity> character_of(const Job& job, Entity owner) {
    return job.lookup(character_key(owner));
}

Entity make_character(const Job& job, const Start& start, Entity owner) {
    const maps::Place place = start_place(job, start);
    Entity made;
    const auto create_at = [&](std::optional<Cell> at) {
        made = job.call(critters::create, start.prototype, place.map, at);
    };
    if (!place.at || !succeeds([&] { create_at(place.at); })) {
        create_at(std::nullopt);
        put_near(job, made, place);
    }
    made.set_storage_root();
    if (storage::is_available(job)) made.set(storage::on_demand, true);
    made.claim(character_key(owner));
    made.set(account, owner);
    made.set(is_player, true);
    made.set(maps::kept, true);
    made.set(critters::name, owner.get(accounts::name));
    for (const auto& [item, count] : start.items) {
        const bool stackable = job.prototype(items::type, item).get(items::stackable);
        const std::int64_t each = stackable ? count : 1;
        for (std::int64_t given = 0; given < count; given += each) {
            job.call(items::create, item, made, each);
        }
    }
    return made;
}

void spawn(const Job& job, const Start& start, Entity critter) {
    const auto group = critter.get(last_group);
    critter.reset(last_group);
    if (critter.holder() || (group && rejoin(job, critter, *group))) return;
    const auto last = critter.get(last_place);
    const maps::Place place = last && if_alive(last->map) ? *last : start_place(job, start);
    if (!put_near(job, critter, place)) job.call(critters::transfer, critter, place.map);
}

void despawn(const Job& job, Entity critter) {
    const auto holder = critter.holder();
    if (!holder) return;
    if (holder->is(critters::group)) critter.set(last_group, holder);
    if (const auto place = place_of(critter)) critter.set(last_place, place);
    despite_failure(job, critter, "stays where it is", [&] { critter.move_to(std::nullopt); });
}

}  // namespace strake::players
