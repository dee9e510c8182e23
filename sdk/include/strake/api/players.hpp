// Players: who is logged in, what each controls, and the gates between connecting and playing.
//
// A player is an entity that lasts from a login to its end. Its character is the critter that its
// account owns. Its viewpoint is the critter that it controls, or else a spectator. A parameter
// named `player` also takes the player's viewpoint, character or account, and is refused with
// `not_online` if there is no such player.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <strake/api/content.hpp>
#include <strake/api/intent.hpp>
#include <strake/api/networking.hpp>
#include <strake/cell.hpp>

namespace strake::players {

using networking::Connection;
using networking::Peer;

inline constexpr Interface api{"players", 1};

inline constexpr EntityType type{"player"};

/// The last gate that a player has passed. A new viewpoint or connection goes back to `spawned`.
enum class Gate : std::uint8_t {
    connected,
    authenticated,
    character_locked,
    spawned,
    view_sent,
    ready
};
constexpr std::array<std::string_view, 6> names_of(Gate /*tag*/) {
    return {"connected", "authenticated", "character_locked", "spawned", "view_sent", "ready"};
}

/// Both `lingering` and `away` can resume; one that is away has been taken out of the world by a
/// restart.
enum class Presence : std::uint8_t { online, lingering, away, leaving };
constexpr std::array<std::string_view, 4> names_of(Presence /*tag*/) {
    return {"online", "lingering", "away", "leaving"};
}

/// A takeover is a login that finds its character in the world.
enum class Arrival : std::uint8_t { login, takeover, resume };
constexpr std::array<std::string_view, 3> names_of(Arrival /*tag*/) {
    return {"login", "takeover", "resume"};
}

/// Of a player, and of a character, online or not.
inline constexpr Property<std::optional<Entity>> account{
    "players.account", Audience::server, Storage::durable, {}, content::forbidden};
/// Of a player. The character may have been destroyed since.
inline constexpr Property<std::optional<Entity>> character{
    "players.character", Audience::server, Storage::durable, {}, content::forbidden};
inline constexpr Property<std::optional<Entity>> viewpoint{
    "players.viewpoint", Audience::server, Storage::durable, {}, content::forbidden};
/// Lets clients tell characters from other critters.
inline constexpr Property<bool> is_player{
    "players.is_player", Audience::public_, Storage::durable, {}, content::forbidden};
/// Of a viewpoint: its player, connected or lingering. Any entity may be asked for it.
inline constexpr Property<std::optional<Entity>> controller{.name = "players.controller",
                                                            .loader = content::forbidden};
/// Of a viewpoint, while its player is connected. Any entity may be asked for it.
inline constexpr Property<std::optional<Connection>> connection{.name = "players.connection",
                                                                .loader = content::forbidden};

// Arriving.

/// Asked before `character_locked` and before `spawned`. False keeps the player waiting, for a
/// queue, a choice or a load, until `proceed` asks again.
inline constexpr Check<bool(Entity, Gate, bool)> may_pass{
    "players.may_pass", {{"player", "gate", "open"}, "Whether a login goes on to a gate now"}};
inline constexpr Operation<void(Entity)> proceed{
    "players.proceed", {{"player"}, "Let a login that waits at a gate try again"}};

/// The player has its viewpoint. A refusal goes to the client as it is, a fault as `login_failed`;
/// either undoes the login.
inline constexpr Hook<Entity, Arrival> logging_in{
    "players.logging_in", {{"player", "arrival"}, "A login, takeover or resume is completing"}};
inline constexpr Notice<Entity> entered{"players.entered",
                                        {{"character"}, "A character has come into the world"}};

/// The viewpoint has a new `connection`, by a login, takeover, resume or switch. Whoever serves
/// views sends it whole, and then calls `view_sent`.
inline constexpr Notice<Entity> attached{
    "players.attached", {{"viewpoint"}, "A connection has been bound to a viewpoint"}};
inline constexpr Notice<Entity> detached{"players.detached",
                                         {{"viewpoint"}, "A viewpoint has lost its connection"}};
/// Call it in the job that sends the end of the view. A further call does nothing.
inline constexpr Operation<void(Entity)> view_sent{
    "players.view_sent", {{"viewpoint"}, "Let the client say that it is ready", Callers::modules}};
inline constexpr Operation<void(Actor)> ready{
    "players.ready", {{"player"}, "Say that you have your view and can play", and_spectators}};
inline constexpr Notice<Entity> became_ready{
    "players.became_ready", {{"viewpoint"}, "A client has its view and may make calls"}};

struct Login {
    Entity player{0};
    /// Absent before the gate `character_locked` and while it spectates. It may still be loading.
    std::optional<Entity> critter;
    std::string name;
    /// The secret for `resume`, good until the player ends or logs in again.
    std::string resume;
    /// For a new guest: the secret with which to come back.
    std::optional<std::string> token;
    static constexpr auto fields =
        std::tuple{Field{"player", &Login::player}, Field{"critter", &Login::critter},
                   Field{"name", &Login::name}, Field{"resume", &Login::resume},
                   Field{"token", &Login::token}};
};

/// Each of these four takes the player over from any other connection, and refuses with
/// `already_logged_in`, `login_failed` or what `accounts` says.
inline constexpr TaskOperation<Login(Peer, std::string_view, std::string_view)> sign_up{
    "players.register",
    {{"connection", "name", "password"}, "Make an account and log in", Callers::clients}};
inline constexpr TaskOperation<Login(Peer, std::string_view, std::string_view)> login{
    "players.login", {{"connection", "name", "password"}, "Log in", Callers::clients}};
inline constexpr Operation<Login(Peer, std::optional<std::string_view>)> guest{
    "players.guest",
    {{"connection", "token"}, "Log in as a new guest, or as an earlier one", Callers::clients}};
/// Refuses with `cannot_resume`.
inline constexpr Operation<Login(Peer, std::string_view)> resume{
    "players.resume", {{"connection", "token"}, "Go on after a drop or restart", Callers::clients}};

inline constexpr TaskOperation<void(Peer, std::string_view, std::string_view)> change_password{
    "players.change_password",
    {{"connection", "old", "new"}, "Replace your password", Callers::clients}};

// Playing.

/// The one way in for players' calls: runs the operation with the viewpoint as its actor. Refuses
/// with `not_logged_in`, `not_ready` or `spectating`.
inline constexpr Operation<View(Entity, Connection, std::string_view, View)> act{
    "players.act",
    {{"viewpoint", "connection", "operation", "args"}, "Run a player's call", Callers::modules}};

/// `entity` is the actor unless given. Nil resets. Refuses with `not_writable`, `not_yours`, or as
/// `check_value` does.
inline constexpr Operation<void(Actor, std::string_view, View, std::optional<Entity>)> set{
    "players.set",
    {{"actor", "property", "value", "entity"},
     "Write a property that players may write",
     Callers::players}};
inline constexpr Notice<Entity, std::string_view> wrote{
    "players.wrote", {{"entity", "property"}, "A player has written a property"}};

/// Refuses with `forbidden`, also if nobody controls the actor.
inline constexpr Operation<void(Entity, std::string_view)> require_role{
    "players.require_role",
    {{"actor", "role"}, "Refuse unless the actor's player has a role", Callers::modules}};

/// The critter that it leaves stays in the world. Refuses with `not_in_world`, or with `taken` for
/// what another player controls or another account owns.
inline constexpr Operation<void(Entity, Entity)> switch_to{
    "players.switch", {{"player", "critter"}, "Give a player control of a critter"}};
/// This and `spectate` return the spectator.
inline constexpr Operation<Entity(Entity)> release{
    "players.release", {{"player"}, "Leave a player a spectator where its critter stands"}};
inline constexpr Operation<Entity(Entity, Entity, std::optional<Cell>)> spectate{
    "players.spectate", {{"player", "map", "at"}, "Make a player a spectator on a map"}};
/// For every change, those of entering and leaving included. `from` may have been destroyed.
inline constexpr Notice<Entity, std::optional<Entity>, std::optional<Entity>> switched{
    "players.switched", {{"player", "from", "to"}, "A player controls another critter, or none"}};

// Leaving.

inline constexpr Notice<Entity, std::string_view> dropped{
    "players.dropped", {{"player", "cause"}, "A player has lost its connection and lingers"}};
/// The character is intact and in its place. It is a notice so that a subscriber's failure costs
/// no other its work. After a crash it is raised at the next start.
inline constexpr Notice<Entity, Entity> capturing{
    "players.capturing", {{"player", "character"}, "A character is about to leave the world"}};
inline constexpr Notice<Entity> left{
    "players.left", {{"character"}, "A character has been taken out of the world"}};
inline constexpr Notice<Entity, std::string_view> logged_out{
    "players.logged_out", {{"player", "cause"}, "A player is about to be destroyed"}};

/// The connection stays open.
inline constexpr Operation<void(Connection)> logout{
    "players.logout", {{"connection"}, "Leave without lingering", Callers::clients}};
/// The connection and the resume token end with this job, and the character leaves in the next.
inline constexpr Operation<void(Entity, std::optional<std::string_view>)> kick{
    "players.kick", {{"player", "reason"}, "End a login; the player may log in again"}};

// Asking.

inline constexpr Operation<std::optional<Entity>(Entity)> find{
    "players.find",
    {{"entity"}, "The player of a viewpoint, character or account, if any", Callers::viewers}};

/// Locks none of them, so each may have lost its connection when it is touched.
inline constexpr Operation<std::vector<Entity>()> viewpoints{
    "players.viewpoints", {{}, "The viewpoints of all who are connected", Callers::modules}};

struct Player {
    /// Absent at the gate `connected`.
    std::optional<Entity> player{};
    std::string name{};
    Gate gate = Gate::connected;
    Presence presence = Presence::online;
    /// Absent for a spectator.
    std::optional<Entity> critter{};
    /// Or the group in which it travels.
    std::optional<Entity> map{};
    std::optional<Connection> connection{};
    /// Empty for viewers.
    std::string address{};
    std::optional<Millis> round_trip{};
    static constexpr auto fields = std::tuple{Field{"player", &Player::player},
                                              Field{"name", &Player::name},
                                              Field{"gate", &Player::gate},
                                              Field{"presence", &Player::presence},
                                              Field{"critter", &Player::critter},
                                              Field{"map", &Player::map},
                                              Field{"connection", &Player::connection},
                                              Field{"address", &Player::address},
                                              Field{"round_trip", &Player::round_trip}};
};

inline constexpr TaskOperation<std::vector<Player>()> list{
    "players.list",
    {{}, "Players and connections, each with the last gate that it passed", Callers::viewers}};

inline constexpr Operation<void(std::optional<Entity>, std::optional<Cell>)> set_start{
    "players.set_start",
    {{"map", "at"}, "Choose where new characters start; without a map, as configured"}};

}  // namespace strake::players
