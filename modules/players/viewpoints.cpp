#include "viewpoints.hpp"

#include <functional>

#include <strake/api/content.hpp>
#include <strake/api/critters.hpp>
#include <strake/internal/wire.hpp>

#include "client_calls.hpp"

namespace strake::players {
namespace {

/// Of a player: its critter was watching before, and so goes on with that afterwards.
constexpr Property<bool> was_watching{.name = "players.was_watching", .loader = content::forbidden};

/// Before other modules take the entity apart.
constexpr int losing_priority = -100;

std::optional<Entity> if_critter(std::optional<Entity> entity) {
    return entity && entity->is(critters::type) ? entity : std::nullopt;
}

void tell_gate(const Job& job, Connection to, Gate passed, std::optional<Entity> eye) {
    std::string message;
    wire::write(message, wire::Tag::gate,
                {Codec<Gate>::encode(passed, job.scratch()), eye ? View{eye->id()} : View{}});
    networking::send(job, to, message);
}

void pass(Entity eye, Gate next) {
    eye.set(gate, next);
    if (const auto player = eye.get(controller)) player->set(gate, next);
}

/// Returns the viewpoint that it had.
std::optional<Entity> unlink(const Job& job, Entity player) {
    detach(job, player);
    const auto old = player.get(viewpoint);
    player.reset(viewpoint);
    if (!old || !old->exists()) return std::nullopt;
    old->reset(controller);
    return old;
}

/// Returns the critter that it controlled.
std::optional<Entity> let_go(const Job& job, Entity player) {
    const auto old = unlink(job, player);
    if (!old) return std::nullopt;
    if (!old->is(critters::type)) {
        despite_failure(job, *old, "goes on spectating", [&] { old->destroy(); });
        return std::nullopt;
    }
    if (!player.get(was_watching)) {
        despite_failure(job, *old, "goes on watching", [&] { job.call(maps::watch, *old, false); });
    }
    return old;
}

void look_through(const Job& job, Entity player, Entity eye) {
    const auto from = let_go(job, player);
    const auto to = if_critter(eye);
    if (to) {
        const auto place = place_of(eye);
        player.set(was_watching, place && place->map.contains(maps::watchers, eye));
        job.call(maps::watch, eye, true);
    }
    player.set(viewpoint, eye);
    player.reset(wish);
    eye.set(controller, player);
    attach(job, player);
    if (from || to) job.raise(switched, player, from, to);
}

Entity spectate_at(const Job& job, Entity player, const maps::Place& place) {
    const Entity eye = job.call(maps::spectate, place.map, place.at);
    look_through(job, player, eye);
    return eye;
}

bool is_taken(Entity critter, Entity player) {
    const auto other = critter.get(controller);
    const auto owner = critter.get(account);
    return (other && other != player) || (owner && owner != player.get(account));
}

/// Refuses unless it has passed `spawned` and is not on its way out.
Entity playing(const Job& job, Entity entity) {
    const Entity player = player_of(job, entity);
    if (!player.get(in_world) || player.get(presence) > Presence::lingering) {
        refuse("not_online", "player ", player.id(), " is not in the world; see players.list");
    }
    return player;
}

void switch_critter(Job& job, Entity entity, Entity critter) {
    const Entity player = playing(job, entity);
    if (is_taken(critter.expect(critters::type), player)) {
        refuse("taken", "critter ", critter.id(), " is another player's");
    }
    if (!critter.holder() || critter.destroying()) {
        refuse("not_in_world", "critter ", critter.id(), " is on no map and in no group");
    }
    if (player.get(viewpoint) != critter) look_through(job, player, critter);
}

Entity release_critter(const Start& start, Job& job, Entity entity) {
    const Entity player = playing(job, entity);
    const auto eye = player.get(viewpoint);
    if (eye && !eye->is(critters::type)) return *eye;
    const auto place = eye ? place_of(*eye) : std::nullopt;
    return spectate_at(job, player, place ? *place : start_place(job, start));
}

Entity spectate_map(Job& job, Entity entity, Entity map, std::optional<Cell> at) {
    return spectate_at(job, playing(job, entity), {map.expect(maps::type), at});
}

void note_view_sent(Job& job, Entity eye) {
    const auto to = eye.get(connection);
    if (!to || eye.get(gate) != Gate::spawned) return;
    pass(eye, Gate::view_sent);
    tell_gate(job, *to, Gate::view_sent, eye);
}

void note_ready(Job& job, Actor eye) {
    if (eye.get(gate) == Gate::ready) return;
    if (eye.get(gate) != Gate::view_sent) refuse("not_ready", "your view has not been sent yet");
    pass(eye, Gate::ready);
    job.raise(became_ready, eye);
}

void note_round_trip(Job& /*job*/, Entity eye, Connection from, Millis measured) {
    if (eye.is(critters::type) && eye.get(connection) == from) {
        eye.set(critters::round_trip, measured);
    }
}

/// The next viewpoint is chosen in a job of its own, when it is known what else has gone.
void lose(Job& job, Entity eye) {
    const auto player = eye.get(controller);
    if (!player) return;
    unlink(job, *player);
    if (eye == player->get(character)) player->set(wish, {.place = place_of(eye)});
    player->set(gate, Gate::character_locked);
    attach(job, *player);
    if (eye.is(critters::type)) job.raise(switched, *player, eye, std::nullopt);
    job.post({.priority = Priority::high}, proceed, *player);
}

void end_ejected(Job& /*job*/, Entity eye, Entity /*map*/) {
    if (eye.get(controller)) eye.destroy();
}

}  // namespace

void provide_viewpoints(Module& module, const Start& start) {
    module.declare(type, was_watching);
    module.declare(attached);
    module.declare(detached);
    module.declare(became_ready);
    module.declare(switched);
    module.provide(switch_to, switch_critter);
    module.provide(release, std::bind_front(release_critter, std::cref(start)));
    module.provide(spectate, spectate_map);
    module.provide(view_sent, note_view_sent);
    module.provide(ready, note_ready);
    module.on(networking::round_trip_changed, note_round_trip);
    module.on(entities::finish, lose, losing_priority);
    module.on(maps::ejected, end_ejected);
}

void attach(const Job& job, Entity player) {
    const auto to = player.get(link);
    const auto eye = player.get(viewpoint);
    if (eye) pass(*eye, Gate::spawned);
    if (!to) return;
    networking::bind(job, *to, eye.value_or(player));
    tell_gate(job, *to, player.get(gate), eye);
    if (!eye) return;
    eye->set(connection, to);
    job.raise(attached, *eye);
}

void turn_out(const Job& job, Connection from) {
    networking::unbind(job, from);
    tell_gate(job, from, Gate::connected, std::nullopt);
}

void detach(const Job& job, Entity player) {
    const auto eye = player.get(viewpoint);
    if (!eye || !eye->exists() || !eye->get(connection)) return;
    eye->reset(connection);
    eye->reset(gate);
    player.set(gate, Gate::spawned);
    if (eye->is(critters::type)) eye->reset(critters::round_trip);
    give_up_questions(job, *eye);
    job.raise(detached, *eye);
}

void grant_wish(const Job& job, const Start& start, Entity player) {
    const Wish wanted = player.get(wish);
    const auto borrowed = if_alive(wanted.critter);
    if (borrowed && borrowed->holder() && !is_taken(*borrowed, player)) {
        look_through(job, player, *borrowed);
    } else if (wanted.place && if_alive(wanted.place->map)) {
        spectate_at(job, player, *wanted.place);
    } else if (const auto own = if_alive(player.get(character))) {
        spawn(job, start, *own);
        look_through(job, player, *own);
    } else {
        spectate_at(job, player, start_place(job, start));
    }
}

void vacate(const Job& job, Entity player) {
    if (const auto eye = if_alive(player.get(viewpoint))) {
        player.set(wish,
                   eye->is(critters::type) ? Wish{.critter = eye} : Wish{.place = place_of(*eye)});
    }
    if (const auto from = let_go(job, player)) job.raise(switched, player, from, std::nullopt);
}

}  // namespace strake::players
