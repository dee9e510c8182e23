#include "arriving.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <functional>

#include <strake/api/accounts.hpp>
#include <strake/api/content.hpp>
#include <strake/api/critters.hpp>
#include <strake/load.hpp>
#include <strake/token.hpp>

#include "door.hpp"
#include "leaving.hpp"
#include "residence.hpp"
#include "viewpoints.hpp"

namespace strake::players {
namespace {

using Text = std::string_view;

/// Of a player for whose connection `logging_in` is still to be raised.
constexpr Property<std::optional<Arrival>> arrival{.name = "players.arrival",
                                                   .loader = content::forbidden};
/// An operation for the sake of its savepoint.
constexpr Operation<void(Entity)> advance{"players.advance"};

constexpr Text login_failure = "the server could not log you in";

/// The kernel's and the SDK's refusals of a module's mistake. They name ids, types and properties.
bool is_accident(Text code) {
    constexpr std::array<Text, 11> accidents{
        "bad_argument",      "bad_value",        "destroying",        "key_taken",
        "out_of_range",      "unknown_entity",   "unknown_operation", "unknown_property",
        "unknown_prototype", "unknown_resource", "wrong_type"};
    return std::ranges::find(accidents, code) != accidents.end();
}

/// Lets out only the refusals that are meant for a client.
template <class Step>
void in_plain_words(const Job& job, Step step) {
    try {
        step();
    } catch (const Refusal& cause) {
        if (!is_accident(cause.code())) throw;
        job.host().warn("a login failed: ", cause.code(), ": ", cause.what());
        refuse("login_failed", login_failure);
    } catch (const Fault&) {
        refuse("login_failed", login_failure);
    }
}

void require_admission(const Job& job, Connection from) {
    if (job.world().get(door_closed)) refuse("shutdown", closed_to_players);
    if (player_on(job, from)) {
        refuse("already_logged_in", "this connection is logged in; log out first");
    }
}

/// Comes before a password is hashed. A resume is no new login, and is let in at any load.
void require_room(const Job& job, Connection from) {
    require_admission(job, from);
    if (job.call(current_load).overloaded) {
        refuse("server_full", "the server is full; try again in a little while");
    }
}

/// A provider of accounts need not have the operation.
void require_provided(const Host& host, const Name& operation, Text code, Text message) {
    if (!host.has(operation)) refuse(code, message);
}

class Gates {
public:
    Gates(Module& module, const Start& start)
        : start_(start),
          registration_(module.setting("registration", true)),
          patience_(std::chrono::seconds{module.setting("gate_seconds", 300, 1, 86'400)}) {}

    Login sign_up(Task& task, const Peer& from, Text name, Text password) const {
        constexpr Text closed = "this server takes no registrations; ask its admin for an account";
        if (!registration_) refuse("no_registration", closed);
        require_provided(task.host(), accounts::create.name, "no_registration", closed);
        task.run([&](Job& job) { require_room(job, from.connection); });
        const Id made = task.call(accounts::create, name, password, from.address).id();
        try {
            return task.run([&](Job& job) { return log_in(job, from, job.entity(made)); });
        } catch (const std::runtime_error&) {
            // Otherwise a second try would find its own name taken.
            task.run([&](Job& job) {
                const Entity owner = job.entity(made);
                if (!find_player(job, owner) && !character_of(job, owner)) owner.destroy();
            });
            throw;
        }
    }

    Login by_password(Task& task, const Peer& from, Text name, Text password) const {
        task.run([&](Job& job) { require_room(job, from.connection); });
        const Id owner = task.call(accounts::authenticate, name, password, from.address).id();
        return task.run([&](Job& job) { return log_in(job, from, job.entity(owner)); });
    }

    Login as_guest(Job& job, const Peer& from, std::optional<Text> token) const {
        require_provided(job.host(), accounts::create_guest.name, "no_guests",
                         "this server takes no guests; log in");
        require_room(job, from.connection);
        if (token) return log_in(job, from, job.call(accounts::find_guest, *token));
        const accounts::Guest made = job.call(accounts::create_guest, from.address);
        Login result = log_in(job, from, made.account);
        result.token = made.token;
        return result;
    }

    /// The token stays the same, for the reply with a new one might be lost in the next drop.
    Login by_token(Job& job, const Peer& from, Text token) const {
        require_admission(job, from.connection);
        const auto player = player_with_token(job, token);
        const auto owner = player ? player->get(account) : std::nullopt;
        if (!player || !owner) refuse("cannot_resume", "that login has ended; log in again");
        // An attempt that its client gave up in a stall must not oust the attempt that followed.
        if (player->get(link) > from.connection) {
            refuse("busy", "a newer connection has this login; connect again");
        }
        job.call(accounts::admit, *owner);
        heed_maintenance(job, *owner);
        return connect(job, *player, from.connection, Arrival::resume, token);
    }

    /// Takes the player through as many gates as are open.
    void go_on(Job& job, Entity player) const {
        const auto owner = player.get(account);
        if (!owner || player.get(presence) > Presence::lingering) return;
        if (!player.get(in_world) && !enter_world(job, player, *owner)) return;
        if (player.get(presence) == Presence::online) job.cancel(player, deadline_key);
        if (!player.get(viewpoint)) grant_wish(job, start_, player);
        if (const auto how = player.get(arrival)) {
            player.reset(arrival);
            job.raise(logging_in, player, *how);
        }
    }

private:
    Login log_in(Job& job, const Peer& from, Entity owner) const {
        require_admission(job, from.connection);
        job.call(accounts::admit, owner);
        heed_maintenance(job, owner);
        const auto known = find_player(job, owner);
        const Entity player = known ? *known : make_player(job, owner);
        // One whose character was destroyed gets a new one.
        if (player.get(in_world) && !if_alive(player.get(character))) {
            vacate(job, player);
            player.reset(in_world);
        }
        if (!player.get(in_world)) player.reset(wish);
        const std::string token = make_token(job);
        set_token(job, player, token);
        return connect(job, player, from.connection,
                       player.get(in_world) ? Arrival::takeover : Arrival::login, token);
    }

    Login connect(Job& job, Entity player, Connection from, Arrival how, Text token) const {
        hang_up(job, player, "taken_over", "the account has logged in elsewhere");
        job.cancel(player, deadline_key);
        set_link(job, player, from);
        set_counted(job, player, true);
        player.set(presence, Presence::online);
        player.set(arrival, how);
        if (!player.get(in_world)) player.set(gate, Gate::authenticated);
        if (player.get(viewpoint)) attach(job, player);
        Login result{player, {}, {}, std::string{token}, {}};
        if (const auto owner = player.get(account)) result.name = owner->get(accounts::name);
        in_plain_words(job, [&] { go_on(job, player); });
        const auto eye = player.get(viewpoint);
        if (eye && eye->is(critters::type)) result.critter = eye;
        if (awaits_character(player)) result.critter = player.get(character);
        return result;
    }

    bool enter_world(Job& job, Entity player, Entity owner) const {
        if (player.get(gate) < Gate::character_locked) {
            if (!is_open(job, player, Gate::character_locked)) return false;
            // An account has one player at most, so this is all the lock that a character needs.
            player.set(character, character_of(job, owner));
            player.set(gate, Gate::character_locked);
        }
        // Up to here only the character's id is used.
        if (!fetch_character(job, player)) {
            keep_waiting(job, player);
            return false;
        }
        if (!is_open(job, player, Gate::spawned)) return false;
        const auto known = if_alive(player.get(character));
        const Entity critter = known ? *known : make_character(job, start_, owner);
        spawn(job, start_, critter);
        player.set(character, critter);
        player.set(in_world, true);
        job.raise(entered, critter);
        return true;
    }

    /// If it is not, the player waits there.
    bool is_open(Job& job, Entity player, Gate next) const {
        if (job.raise(may_pass, player, next, true)) return true;
        keep_waiting(job, player);
        return false;
    }

    void keep_waiting(Job& job, Entity player) const {
        attach(job, player);
        if (!job.due(player, deadline_key)) {
            job.schedule({.delay = patience_, .key = deadline_key}, expire, player, "gate_timeout",
                         waited_too_long);
        }
    }

    const Start& start_;
    bool registration_;
    Millis patience_;
};

/// No call waits for the outcome, so a failure is told by closing the connection.
void proceed_or_end(Job& job, Entity entity) {
    const Entity player = player_of(job, entity);
    try {
        in_plain_words(job, [&] { job.call(advance, player); });
    } catch (const Refusal& cause) {
        end_player(job, player, cause.code(), cause.what());
    }
}

void change_own_password(Task& task, const Peer& from, Text old, Text fresh) {
    require_provided(task.host(), accounts::change_password.name, "unsupported",
                     "passwords cannot be changed on this server");
    const Entity owner = task.run([&](Job& job) {
        const auto player = player_on(job, from.connection);
        const auto found = player ? player->get(account) : std::nullopt;
        if (!found) refuse("not_logged_in", "log in first");
        return Entity{found->id()};
    });
    task.call(accounts::change_password, owner, old, fresh, from.address);
}

}  // namespace

void provide_arriving(Module& module, const Start& start) {
    module.declare(type, arrival);
    module.declare(may_pass);
    module.declare(logging_in);
    module.declare(entered);
    const Gates* gates = &module.keep<Gates>(module, start);
    module.provide(sign_up, std::bind_front(&Gates::sign_up, gates));
    module.provide(login, std::bind_front(&Gates::by_password, gates));
    module.provide(guest, std::bind_front(&Gates::as_guest, gates));
    module.provide(resume, std::bind_front(&Gates::by_token, gates));
    module.provide(advance, std::bind_front(&Gates::go_on, gates));
    module.provide(proceed, proceed_or_end);
    module.provide(change_password, change_own_password);
}

}  // namespace strake::players
