#include "residence.hpp"

#include <strake/api/characters.hpp>
#include <strake/api/content.hpp>
#include <strake/api/critters.hpp>
#include <strake/api/players/offline.hpp>
#include <strake/api/storage.hpp>

#include "leaving.hpp"

namespace strake::players {
namespace {

using LoadFailure = std::optional<std::string_view>;

/// Of a player: `character_fetched` is still to come.
constexpr Property<bool> fetching{.name = "players.fetching", .loader = content::forbidden};

/// Its context is the account, for the player may be another by then.
constexpr storage::Continuation character_fetched{"players.character_fetched"};
constexpr storage::Continuation erase_fetched{"players.delete_fetched"};

constexpr std::string_view character_has_gone =
    "your character no longer exists; log in again for a new one";

bool is_character(Entity entity) {
    return entity.is(critters::type) && entity.get(is_player);
}

bool is_on_disk(const Job& job, Id id) {
    return !job.find(id) && storage::is_available(job) &&
           job.call(storage::where, id) != storage::Residence::absent;
}

bool is_needed(const Job& job, Entity critter) {
    const auto player = find_player(job, critter);
    return player && (player->get(in_world) || player->get(presence) <= Presence::lingering);
}

void unload_if_idle(Job& job, Entity critter) {
    if (critter.holder() || is_needed(job, critter)) return;
    despite_failure(job, critter, "stays in memory", [&] { job.call(storage::unload, critter); });
}

/// Unloading raises no `finish`, so a player would be left with what is not there.
void refuse_unloading(Job& job, Entity entity) {
    if (!entity.exists()) return;
    if (entity.is(type) || entity.get(controller) ||
        (is_character(entity) && is_needed(job, entity))) {
        refuse("in_use", entity.type(), " ", entity.id(), " is part of a login; see players.list");
    }
}

void finish_fetching(Job& job, Id id, LoadFailure failure, View context) {
    const auto owner = job.find(decode<Id>(context));
    const auto player = owner ? find_player(job, *owner) : std::nullopt;
    if (!failure) unload_character_later(job, job.entity(id));
    if (!player || !player->get(fetching)) return;
    player->reset(fetching);
    if (!failure) {
        job.post({.priority = Priority::high}, proceed, *player);
    } else if (failure == "unknown_entity" && !is_on_disk(job, id)) {
        end_player(job, *player, "character_gone", character_has_gone);
    } else {
        end_player(job, *player, "load_failed",
                   "your character cannot be loaded; the server's admin can see why");
    }
}

void erase_character(Job& job, Id id) {
    if (is_on_disk(job, id)) {
        job.call(storage::load, id, erase_fetched.name.view());
        return;
    }
    const auto critter = if_alive(job.find(id));
    if (!critter) return;
    if (!is_character(*critter)) refuse("not_character", "entity ", id, " is no character");
    if (const auto owner = if_alive(critter->get(account))) {
        if (const auto player = find_player(job, *owner)) {
            end_player(job, *player, "character_gone", character_has_gone);
        }
    }
    critter->destroy();
}

/// What an entity is shows only once it is loaded. Anything else goes back, and gives false.
bool erase_or_put_back(Job& job, Entity entity) {
    if (!is_character(entity)) {
        job.call(storage::unload, entity);
        return false;
    }
    erase_character(job, entity.id());
    return true;
}

void finish_erasing(Job& job, Id id, LoadFailure failure, View /*context*/) {
    if (failure || erase_or_put_back(job, job.entity(id))) return;
    job.host().warn("entity ", id, " is no character, and is not deleted");
}

void erase_and_wait(Task& task, const operators::Who& who) {
    const Id id = who.id() ? who.id().value_or(0)
                           : task.call(get, who.text).character.value_or(Entity{}).id();
    const auto erase_if_live = [id](Job& job) {
        if (is_on_disk(job, id)) return false;
        erase_character(job, id);
        return true;
    };
    while (!task.run(erase_if_live)) {
        try {
            task.call(storage::await_load, id);
        } catch (const Refusal&) {
            if (task.run([id](Job& job) { return is_on_disk(job, id); })) throw;
        }
        const bool is_other = task.run([id](Job& job) {
            const auto entity = job.find(id);
            return entity && !erase_or_put_back(job, *entity);
        });
        if (is_other) refuse("not_character", "entity ", id, " is no character");
    }
    // Finding it gone writes nothing, yet the deletion that took it may not be on disk.
    task.call(flush_journal);
}

/// Returns the character if it has begun to load, or else 0.
Id start_recovery(const Job& job, Id listed) {
    const auto player = job.find(listed);
    const auto own = player && player->get(in_world) ? player->get(character) : std::nullopt;
    if (!own || !is_on_disk(job, own->id())) return 0;
    job.call(storage::load, own->id());
    return own->id();
}

}  // namespace

bool fetch_character(const Job& job, Entity player) {
    const auto own = player.get(character);
    const auto owner = player.get(account);
    if (!own || !owner || !is_on_disk(job, own->id())) return true;
    if (!player.get(fetching)) {
        player.set(fetching, true);
        job.call(storage::load, own->id(), character_fetched.name.view(), View{owner->id()});
    }
    return false;
}

bool awaits_character(Entity player) {
    return player.get(fetching);
}

void unload_character_later(const Job& job, Entity critter) {
    if (storage::is_available(job)) job.post({}, put_back, critter);
}

void recover_characters(Task& task, const Start& start) {
    std::vector<Id> loading;
    for (const Entity player : task.run([](Job& job) { return job.list(type); })) {
        const Id own = task.run([&](Job& job) { return start_recovery(job, player.id()); });
        if (own != 0) loading.push_back(own);
    }
    for (const Id own : loading) {
        try {
            task.call(storage::await_load, own);
            task.run([&](Job& job) { spawn(job, start, job.entity(own)); });
        } catch (const std::runtime_error& cause) {
            task.host().warn("character ", own, " is not put back in its place: ", cause.what());
        }
    }
}

void provide_residence(Module& module) {
    module.declare(type, fetching);
    module.provide(character_fetched, finish_fetching);
    module.provide(erase_fetched, finish_erasing);
    module.provide(put_back, unload_if_idle);
    module.provide(erase, erase_character);
    module.provide(await_erase, erase_and_wait);
    module.on(storage::unloading, refuse_unloading);
}

}  // namespace strake::players
