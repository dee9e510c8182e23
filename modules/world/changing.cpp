// Each change goes through the operations of the module that owns its subject, with their events.
#include <strake/api/content/custom.hpp>
#include <strake/api/critters.hpp>
#include <strake/api/items.hpp>
#include <strake/api/maps/sight.hpp>
#include <strake/api/players.hpp>
#include <strake/api/players/offline.hpp>

#include "parts.hpp"
#include "targets.hpp"

namespace strake::world {
namespace {

using content::Reference;
using MaybeCell = std::optional<Cell>;
using MaybeCount = std::optional<std::int64_t>;

constexpr std::int64_t max_spawned = 100;

Value edit_entity(Task& task, const Who& target, const std::string& property,
                  std::optional<View> value) {
    return visit(task, target, [&](Job& job, Entity entity) {
        const Value before = job.call(content::get, entity, property);
        job.call(content::set, entity, property, value);
        if (entity.get(maps::cell)) job.call(maps::refresh, entity);
        if (console::is_secret(property)) return Value{};
        return Value::map({{"was", before}, {"now", job.call(content::get, entity, property)}});
    });
}

Value give_items(Task& task, const Who& target, const Reference& proto, MaybeCount count) {
    return visit(task, target, [&](Job& job, Entity holder) {
        job.call(items::add, holder, proto.name, count.value_or(1));
        return Value::map({{"has", job.call(items::count, holder, proto.name)}});
    });
}

Entity spawn_critter(const Job& job, std::string_view proto, const maps::Place& place,
                     bool exactly) {
    if (exactly || !place.at) return job.call(critters::create, proto, place.map, place.at);
    const Entity critter = job.call(critters::create, proto, place.map);
    job.call(maps::place_near, critter, place.map, *place.at);
    return critter;
}

std::vector<Entity> spawn_entities(Job& job, const Reference& proto, const Who& where, MaybeCell at,
                                   MaybeCount count) {
    const auto type = job.call(content::type_of, proto.name);
    if (!type) refuse_prototype(job.call(describe_schema_in_job), proto.name);
    const bool is_item = type == items::type.name.view();
    const bool is_critter = type == critters::type.name.view();
    if (!is_item && !is_critter) {
        refuse("wrong_type", "'", proto.name, "' is a ", *type,
               "; make it with maps.create or content.create");
    }
    maps::Place place = find_place(job, where);
    if (at) place.at = at;
    if (is_item && job.prototype(items::type, proto.name).get(items::stackable)) {
        return {job.call(items::create, proto.name, place.map, count, place.at)};
    }
    const std::int64_t wanted = count.value_or(1);
    if (wanted < 1 || wanted > max_spawned)
        refuse("out_of_range", "spawn 1 to ", max_spawned, " at a time");
    std::vector<Entity> made;
    while (std::ssize(made) < wanted) {
        made.push_back(is_item ? job.call(items::create, proto.name, place.map, 1, place.at)
                               : spawn_critter(job, proto.name, place, at && made.empty()));
    }
    return made;
}

void require_right_to_move(const Job& job, Entity entity) {
    if (operators::asking_role(job) == operators::Role::admin) return;
    const auto owner = entity.get(players::is_player) ? entity.get(players::account) : std::nullopt;
    if (!owner) refuse("forbidden", "only admins teleport what is no player's character");
    operators::require_authority(job, *owner);
}

/// Returns the cell, unless that is left to a later login.
MaybeCell move_entity(const Job& job, Entity entity, const maps::Place& to, bool exactly) {
    if (entity.get(players::is_player) && !entity.holder()) {
        job.call(players::set_return_place, entity, to.map, to.at);
        return to.at;
    }
    if (entity.is(items::type))
        return job.call(items::move, entity, to.map, std::nullopt, to.at).get(maps::cell);
    if (!entity.is(critters::type) && !entity.is(maps::spectator_type)) {
        refuse("wrong_type", "entity ", entity.id(), " is a ", entity.type(),
               ", which cannot stand on a map");
    }
    if (to.at && !exactly) return job.call(maps::place_near, entity, to.map, *to.at);
    return job.call(maps::place, entity, to.map, to.at);
}

Value teleport_entity(Task& task, const Who& target, const Who& to, MaybeCell at) {
    return visit(task, target, [&](Job& job, Entity entity) {
        require_right_to_move(job, entity);
        maps::Place place = find_place(job, to);
        if (at) place.at = at;
        place.at = move_entity(job, entity, place, at.has_value());
        return to_value(place);
    });
}

Value destroy_target(Job& job, Entity entity) {
    if (entity.get(players::is_player)) {
        refuse("forbidden", "that is a player's character; if you mean it, call players.delete");
    }
    Value summary = summary_of(entity);
    if (entity.is(items::type)) {
        job.call(items::destroy, entity);
    } else if (entity.is(critters::type)) {
        entity.destroy();
    } else if (entity.is(maps::type) || entity.is(maps::location_type)) {
        refuse("forbidden", "that is a ", entity.type(), "; if you mean it, call maps.destroy ",
               entity.id());
    } else {
        job.call(content::destroy, entity);
    }
    return summary;
}

}  // namespace

void provide_changing(Module& module) {
    module.provide("world.edit", edit_entity,
                   {{"target", "property", "value"},
                    "Set a property within its type and bounds; without a value, reset it"});
    module.provide(
        "world.give", give_items,
        {{"target", "proto", "count"}, "Make items for a player, online or not, or in any holder"});
    module.provide(
        "world.spawn", spawn_entities,
        {{"proto", "map", "at", "count"}, "Make critters or items on a map, or beside a player"});
    module.provide("world.teleport", teleport_entity,
                   {{"target", "to", "at"},
                    "Move a player, online or not, to a map or beside another",
                    Callers::moderators});
    module.provide(
        "world.destroy",
        [](Task& task, const Who& target) { return visit(task, target, destroy_target); },
        {{"target"}, "Destroy a critter, an item or a custom entity, with all that it holds"});
}

}  // namespace strake::world
