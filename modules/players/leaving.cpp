// A player leaves in two jobs. The first cuts it off. The second runs the game's code, and if that
// never commits, a timer removes the player without it.
#include "leaving.hpp"

#include <chrono>
#include <functional>
#include <limits>

#include <strake/api/accounts.hpp>
#include <strake/api/content.hpp>
#include <strake/api/critters.hpp>

#include "residence.hpp"
#include "viewpoints.hpp"

namespace strake::players {
namespace {

using Cause = std::string_view;

/// Of a player that is leaving.
constexpr Property<std::string> last_cause{
    "players.cause", Audience::server, Storage::durable, {}, content::forbidden};

constexpr Operation<void(Entity, Cause)> announce_drop{"players.announce_drop"};
constexpr Operation<void(Entity)> retire{"players.retire"};
constexpr Operation<void(Entity)> put_away{"players.put_away"};

constexpr Millis retiring_time{10'000};
constexpr std::size_t critters_per_boot_job = 512;
constexpr int after_everyone = std::numeric_limits<std::int32_t>::max();

struct Grace {
    Millis after_drop;
    Millis after_restart;
};

void disconnect(const Job& job, Entity player) {
    detach(job, player);
    set_link(job, player, std::nullopt);
}

void wait_for_resume(const Job& job, Entity player, Presence as, Millis grace) {
    player.set(presence, as);
    set_counted(job, player, false);
    job.schedule({.delay = grace, .key = deadline_key, .storage = Storage::durable}, expire, player,
                 "not_resumed", "");
}

void on_closed(const Grace& grace, Job& job, Entity /*entity*/, Connection from, Cause cause) {
    // After a takeover the connection is nobody's.
    const auto player = player_on(job, from);
    if (!player) return;
    disconnect(job, *player);
    if (wire::is_drop(cause) && grace.after_drop > Millis{0}) {
        wait_for_resume(job, *player, Presence::lingering, grace.after_drop);
        job.post({}, announce_drop, *player, cause);
    } else {
        end_player(job, *player, cause, "");
    }
}

void log_out(Job& job, Connection from) {
    const auto player = player_on(job, from);
    if (!player) refuse("not_logged_in", "this connection is not logged in");
    disconnect(job, *player);
    turn_out(job, from);
    end_player(job, *player, "logged_out", "");
}

void kick_player(Job& job, Entity entity, std::optional<std::string_view> reason) {
    end_player(job, player_of(job, entity), "kicked", reason.value_or("you have been kicked"));
}

void end_if_any(Job& job, Entity owner, Cause code, std::string_view message) {
    if (const auto player = find_player(job, owner)) end_player(job, *player, code, message);
}

void take_out(Job& job, Entity player) {
    vacate(job, player);
    const auto own = if_alive(player.get(character));
    if (own && player.get(in_world)) {
        despawn(job, *own);
        job.raise(left, *own);
    }
    // Also that of one who never reached `character_locked`, but kept it from being unloaded.
    const auto owner = player.get(account);
    if (const auto idle = owner ? if_alive(character_of(job, *owner)) : std::nullopt) {
        unload_character_later(job, *idle);
    }
    player.reset(in_world);
    player.set(gate, Gate::authenticated);
    if (player.get(presence) == Presence::leaving) {
        job.raise(logged_out, player, player.get(last_cause));
    }
}

void capture(Job& job, Entity player) {
    // It may have logged in again meanwhile.
    if (is_forgotten(player) || player.get(presence) < Presence::away) return;
    const auto own = if_alive(player.get(character));
    if (own && player.get(in_world)) {
        job.raise(capturing, player, *own);
    } else {
        take_out(job, player);
    }
}

void remove_player(Job& job, Entity player) {
    forget(job, player);
    despite_failure(job, player, "is not destroyed", [&] { player.destroy(); });
}

/// Runs no other module's code: what is left to do is posted.
void cut_loose(Job& job, Entity player) {
    hang_up(job, player, "kicked", "your login has been removed");
    const auto own = if_alive(player.get(character));
    if (const auto eye = if_alive(player.get(viewpoint))) {
        eye->reset(controller);
        if (eye != own) job.post({}, put_away, *eye);
    }
    if (own) job.post({}, put_away, *own);
    forget(job, player);
}

void abandon_player(Job& job, Entity player) {
    if (is_forgotten(player)) return;
    job.host().warn("player ", player.id(), " is removed uncaptured, as a subscriber overran");
    cut_loose(job, player);
    remove_player(job, player);
}

void put_away_if_unused(Job& job, Entity entity) {
    if (find_player(job, entity)) return;
    if (!entity.is(critters::type)) {
        entity.destroy();
        return;
    }
    despite_failure(job, entity, "goes on watching", [&] { job.call(maps::watch, entity, false); });
    if (!entity.get(is_player)) return;
    despawn(job, entity);
    unload_character_later(job, entity);
}

void on_destroyed(Job& job, Entity entity) {
    if (entity.is(accounts::type)) end_if_any(job, entity, "account_gone", "your account has gone");
    if (entity.is(type) && !is_forgotten(entity)) cut_loose(job, entity);
}

void on_stranded(const Start& start, Job& job, Entity entity) {
    const auto player = find_player(job, entity);
    if (!player || !player->get(in_world)) return;
    try {
        spawn(job, start, entity);
    } catch (const std::runtime_error&) {
        end_player(job, *player, "map_gone", "your map has ended, and there is no other for you");
    }
}

/// Takes every player out of the world, to resume later. `connected` is false of those that a crash
/// left behind, whose connections' numbers may be another's by now.
void suspend_everyone(Task& task, const Grace& grace, bool connected) {
    const auto suspend = [&](Job& job, Entity player) {
        if (connected) hang_up(job, player, "shutdown", closed_to_players);
        disconnect(job, player);
        if (player.get(presence) == Presence::leaving) {
            job.schedule({.delay = retiring_time, .key = deadline_key}, abandon, player);
        } else if (player.get(presence) != Presence::away) {
            wait_for_resume(job, player, Presence::away, grace.after_restart);
        }
    };
    const auto each = [&](const std::function<void(Job&, Entity)>& step) {
        for (const Entity listed : task.run([](Job& job) { return job.list(type); })) {
            try {
                task.run([&](Job& job) {
                    if (const auto player = job.find(listed.id())) step(job, *player);
                });
            } catch (const std::runtime_error& cause) {
                task.host().warn("player ", listed.id(), " is not captured: ", cause.what());
            }
        }
    };
    each(suspend);
    each(capture);
}

/// Characters that were stored on a map without a player, such as those that a hook kept there.
void put_away_strays(Task& task) {
    Id after = 0;
    do {
        after = task.run([after](Job& job) -> Id {
            const std::vector<Entity> some = job.list(critters::type, after, critters_per_boot_job);
            for (const Entity critter : some) {
                if (!critter.exists() || !critter.get(is_player)) continue;
                despawn(job, critter);
                unload_character_later(job, critter);
            }
            return some.empty() ? 0 : some.back().id();
        });
    } while (after != 0);
}

void provide_life_cycle(Module& module, const Start& start, const Grace& grace) {
    module.on_boot([&start, grace](Task& task) {
        recover_characters(task, start);
        suspend_everyone(task, grace, false);
        put_away_strays(task);
    });
    module.on_activate(
        [](Task& task) { task.run([](Job& job) { job.world().reset(door_closed); }); });
    module.on_drain([grace](Task& task) {
        task.run([](Job& job) { job.world().set(door_closed, true); });
        suspend_everyone(task, grace, true);
    });
}

}  // namespace

void provide_leaving(Module& module, const Start& start) {
    const Grace grace{std::chrono::seconds{module.setting("linger_seconds", 30, 0, 86'400)},
                      std::chrono::seconds{module.setting("restart_seconds", 300, 0, 86'400)}};
    module.declare(type, last_cause);
    module.declare(dropped);
    module.declare(capturing);
    module.declare(left);
    module.declare(logged_out);
    module.provide(logout, log_out);
    module.provide(kick, kick_player);
    module.provide(expire, end_player);
    module.provide(retire, capture);
    module.provide(abandon, abandon_player);
    module.provide(put_away, put_away_if_unused);
    module.provide(announce_drop, [](Job& job, Entity player, Cause cause) {
        if (player.get(presence) == Presence::lingering) job.raise(dropped, player, cause);
    });
    module.on(networking::closed, std::bind_front(on_closed, grace));
    module.on(accounts::revoked, end_if_any);
    module.on(entities::finish, on_destroyed);
    module.on(maps::stranded, std::bind_front(on_stranded, std::cref(start)));
    module.on(
        capturing, [](Job& job, Entity player, Entity) { take_out(job, player); }, after_everyone);
    module.on(
        logged_out, [](Job& job, Entity player, Cause) { remove_player(job, player); },
        after_everyone);
    provide_life_cycle(module, start, grace);
}

void hang_up(const Job& job, Entity player, std::string_view code, std::string_view message) {
    const auto from = player.get(link);
    if (!from) return;
    networking::close(job, *from, code, message);
    disconnect(job, player);
}

void end_player(const Job& job, Entity player, std::string_view code, std::string_view message) {
    if (player.get(presence) == Presence::leaving) return;
    hang_up(job, player, code, message);
    set_token(job, player, std::nullopt);
    player.set(presence, Presence::leaving);
    player.set(last_cause, std::string{code});
    job.post({.priority = Priority::high}, retire, player);
    job.schedule({.delay = retiring_time, .key = deadline_key}, abandon, player);
}

}  // namespace strake::players
