// What operators do with a player's name, and with a character that is out of the world.
#include "offline.hpp"

#include <strake/api/accounts.hpp>
#include <strake/api/critters.hpp>
#include <strake/api/players/offline.hpp>
#include <strake/api/storage.hpp>

#include "characters.hpp"

namespace strake::players {
namespace {

constexpr storage::Continuation begin_visit{"players.begin_visit"};

Profile profile_of(Job& job, std::string_view name) {
    if (!job.host().has(accounts::find.name)) {
        refuse("unknown_account", "this server's accounts cannot be found by name; give an id");
    }
    const Entity owner = job.call(accounts::find, name);
    return {owner.get(accounts::name), owner, character_of(job, owner), find_player(job, owner)};
}

/// Set in the job that loads it, so that a task that is cancelled meanwhile leaves nothing loaded.
void limit_visit(Job& job, Id id, std::optional<std::string_view> failure, View /*context*/) {
    if (failure || !job.entity(id).get(is_player)) return;
    job.schedule({.delay = max_visit}, put_back, job.entity(id));
}

void fetch_for_visit(Task& task, Id id) {
    task.call(storage::load, id, begin_visit.name.view());
    task.call(storage::await_load, id);
    // The wait loads it anew if another visitor has put it back.
    task.call(storage::load, id, begin_visit.name.view());
}

std::optional<maps::Place> place_of_return(Job& /*job*/, Entity critter) {
    return critter.get(last_group) ? std::nullopt : critter.get(last_place);
}

void choose_return(Job& job, Entity critter, Entity map, std::optional<Cell> at) {
    if (!critter.is(critters::type) || !critter.get(is_player)) {
        refuse("not_character", "entity ", critter.id(), " is no character");
    }
    if (critter.holder()) refuse("in_world", "character ", critter.id(), " is in the world");
    map.expect(maps::type);
    // Refuses a cell on which nobody can stand.
    if (at) job.call(maps::find_path, map, *at, *at);
    critter.reset(last_group);
    critter.set(last_place, maps::Place{map, at});
}

}  // namespace

void provide_offline(Module& module) {
    module.provide(get, profile_of);
    module.provide(begin_visit, limit_visit);
    module.provide(fetch, fetch_for_visit);
    module.provide(return_place, place_of_return);
    module.provide(set_return_place, choose_return);
}

}  // namespace strake::players
