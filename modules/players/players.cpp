// Who is online: logging in, taking over, acting and leaving.
#include <algorithm>
#include <array>

#include <strake/api/accounts.hpp>
#include <strake/api/content.hpp>
#include <strake/api/critters.hpp>
#include <strake/api/items.hpp>
#include <strake/api/maps.hpp>

#include "characters.hpp"

namespace strake::players {
namespace {

/// Of the world: the reverse of `connection`.
constexpr MapProperty<Connection, Entity> online{"players.online"};
/// Of the world: everyone has been captured, and nobody may come in after that.
constexpr Property<bool> door_closed{"players.door_closed"};
constexpr Gauge online_count{"players"};

constexpr std::size_t critters_per_boot_job = 512;
/// True both of a shutdown and of this module being unloaded.
constexpr std::string_view closed_to_players = "the server has closed to players";

void require_admission(Job& job, Connection from) {
    if (job.world().get(door_closed)) refuse("shutdown", closed_to_players);
    if (job.world().contains(online, from)) {
        refuse("already_logged_in", "this connection is logged in; open another to change");
    }
}

Login enter(Job& job, const Start& start, Connection from, Entity owner) {
    job.need({job.world()});
    require_admission(job, from);
    const Entity character = character_of(job, start, owner);
    if (const auto earlier = character.get(connection)) {
        job.world().erase(online, *earlier);
        networking::close(job, *earlier, "taken_over", "the account has logged in elsewhere");
    } else {
        spawn(job, start, character);
        job.add(online_count, 1);
        job.raise(entered, character);
    }
    character.set(connection, from);
    job.world().set(online, from, character);
    networking::bind(job, from, character);
    job.raise(attached, character);
    return {character, owner.get(accounts::name), std::nullopt};
}

Login enter(Task& task, const Start& start, Connection from, Entity owner) {
    return task.run([&](Job& job) { return enter(job, start, from, job.entity(owner.id())); });
}

Login enter_as_guest(Job& job, const Start& start, Connection from,
                     std::optional<std::string_view> token) {
    if (token) return enter(job, start, from, job.call(accounts::find_guest, *token));
    const accounts::Guest made = job.call(accounts::create_guest);
    Login result = enter(job, start, from, made.account);
    result.token = made.token;
    return result;
}

void forget(Job& job, Entity character, Connection from) {
    character.reset(connection);
    job.world().erase(online, from);
    job.add(online_count, -1);
}

void leave(Job& job, Entity character, Connection from) {
    forget(job, character, from);
    despawn(job, character);
    job.raise(left, character);
}

/// Takes a character out of the world, and tells its player why.
void capture(Job& job, Entity character, std::string_view code, std::string_view message) {
    if (const auto from = character.get(connection)) {
        networking::close(job, *from, code, message);
        leave(job, character, *from);
    } else {
        despawn(job, character);
    }
}

void on_closed(Job& job, Entity entity, Connection from, std::string_view /*cause*/) {
    // After a takeover the character is another connection's.
    if (entity.is(critters::type) && entity.get(connection) == from) leave(job, entity, from);
}

void on_finish(Job& job, Entity entity) {
    if (entity.is(maps::type)) {
        for (const Entity critter : entity.children(critters::type)) {
            if (is_character(critter)) capture(job, critter, "map_gone", "your map has ended");
        }
    } else if (entity.is(critters::type)) {
        if (const auto from = entity.get(connection)) {
            networking::close(job, *from, "character_gone", "your character has been removed");
            forget(job, entity, *from);
        }
    }
}

View run_call(Job& job, Entity character, Connection from, std::string_view operation, View args) {
    if (character.get(connection) != from) {
        refuse("not_logged_in", "this connection no longer controls the character");
    }
    if (args.expect(Kind::list).size >= max_params) refuse("bad_argument", "too many arguments");
    std::array<strake_value, max_params> all{View{character.id()}.raw()};
    std::copy_n(args.raw().as.items, args.size(), all.begin() + 1);
    return job.call(operation, {all.data(), 1 + args.size()}, Caller::player);
}

std::vector<Player> list_online(Job& job) {
    std::vector<Player> players;
    for (const auto& [from, character] : job.world().get(online)) {
        players.push_back({character, character.get(critters::name), from, character.holder()});
    }
    return players;
}

/// After a crash, characters load where they stood, though nobody is connected.
void capture_stranded(Task& task) {
    Id after = 0;
    do {
        after = task.run([after](Job& job) -> Id {
            const std::vector<Entity> some = job.list(critters::type, after, critters_per_boot_job);
            for (const Entity critter : some) {
                if (critter.exists() && is_character(critter) && critter.holder()) {
                    despawn(job, critter);
                }
            }
            return some.empty() ? 0 : some.back().id();
        });
    } while (after != 0);
}

void capture_everyone(Task& task) {
    const auto everyone = task.run([](Job& job) {
        job.world().set(door_closed, true);
        return job.world().get(online);
    });
    for (const auto& entry : everyone) {
        task.run([&](Job& job) {
            if (const auto character = job.find(entry.second.id())) {
                capture(job, *character, "shutdown", closed_to_players);
            }
        });
    }
}

void provide_logins(Module& module, const Start& start) {
    using Text = std::string_view;
    const bool registration = module.setting("registration", true);
    module.provide(sign_up,
                   [&start, registration](Task& task, Connection from, Text name, Text password) {
                       if (!registration)
                           refuse("no_registration", "only an admin makes accounts on this server");
                       task.run([&](Job& job) { require_admission(job, from); });
                       return enter(task, start, from, task.call(accounts::create, name, password));
                   });
    module.provide(login, [&start](Task& task, Connection from, Text name, Text password) {
        return enter(task, start, from, task.call(accounts::authenticate, name, password));
    });
    module.provide(guest, [&start](Job& job, Connection from, std::optional<Text> token) {
        return enter_as_guest(job, start, from, token);
    });
}

}  // namespace
}  // namespace strake::players

STRAKE_MODULE(players, module) {
    using namespace strake;
    using namespace strake::players;
    module.offers(api);
    module.needs(networking::api, accounts::api, content::api, maps::api, critters::api,
                 items::api);
    module.declare(connection);
    module.declare(attached);
    module.declare(online, door_closed);
    module.declare(online_count);
    module.declare(entered);
    module.declare(left);

    provide_logins(module, declare_characters(module));
    module.provide(act, run_call);
    module.provide(list, list_online);
    module.provide(view_sent, [](Job&, Entity) {});
    module.provide(ready, [](Job&, Actor) {});
    module.provide(viewpoints, [](Job& job) {
        std::vector<Entity> all;
        for (const auto& entry : job.world().get(online)) all.push_back(entry.second);
        return all;
    });
    module.on(networking::closed, on_closed);
    // Early, while other modules still take the map for whole.
    module.on(entities::finish, on_finish, -100);

    module.on_boot(capture_stranded);
    module.on_activate(
        [](Task& task) { task.run([](Job& job) { job.world().reset(door_closed); }); });
    module.on_drain(capture_everyone);
}
