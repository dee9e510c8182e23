// Players: the character of each account, and the connection that controls it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <strake/api/intent.hpp>
#include <strake/api/networking.hpp>
#include <strake/grid.hpp>

namespace strake::players {

using networking::Connection;

inline constexpr Interface api{"players", 1};

/// Of a critter that is a character, online or not.
inline constexpr Property<std::optional<Entity>> account{"players.account", Audience::server,
                                                         Storage::durable};
/// Lets clients tell characters from other critters.
inline constexpr Property<bool> is_player{"players.is_player", Audience::public_, Storage::durable};
/// Of a viewpoint, while its player is connected. A viewpoint is the critter that a player
/// controls, or else a spectator. Any entity may be asked for it.
inline constexpr Property<std::optional<Connection>> connection{"players.connection"};

/// The viewpoint has a new `connection`, by a login, takeover, resume or switch. Whoever serves
/// views sends it whole, and then calls `view_sent`.
inline constexpr Notice<Entity> attached{
    "players.attached", {{"viewpoint"}, "A connection has been bound to a viewpoint"}};

/// Call it in the job that sends the end of the view. A further call does nothing.
inline constexpr Operation<void(Entity)> view_sent{
    "players.view_sent", {{"viewpoint"}, "Let the client say that it is ready", Callers::modules}};

inline constexpr Operation<void(Actor)> ready{
    "players.ready", {{"player"}, "Say that you have your view and can play", and_spectators}};

/// Locks none of them, so each may have lost its connection when it is touched.
inline constexpr Operation<std::vector<Entity>()> viewpoints{
    "players.viewpoints", {{}, "The viewpoints of all who are connected", Callers::modules}};

/// The character has come onto its map, or has been taken off it. A takeover raises neither.
inline constexpr Notice<Entity> entered{"players.entered"};
inline constexpr Notice<Entity> left{"players.left"};

struct Login {
    Entity critter{0};
    std::string name;
    /// For a new guest: the secret with which to come back.
    std::optional<std::string> token;
    static constexpr auto fields =
        std::tuple{Field{"critter", &Login::critter}, Field{"name", &Login::name},
                   Field{"token", &Login::token}};
};

inline constexpr TaskOperation<Login(Connection, std::string_view, std::string_view)> sign_up{
    "players.register",
    {{"connection", "name", "password"}, "Make an account and log in", Callers::clients}};

/// Takes the character over from any other connection. Refuses with `already_logged_in`.
inline constexpr TaskOperation<Login(Connection, std::string_view, std::string_view)> login{
    "players.login", {{"connection", "name", "password"}, "Log in", Callers::clients}};

inline constexpr Operation<Login(Connection, std::optional<std::string_view>)> guest{
    "players.guest",
    {{"connection", "token"}, "Log in as a new guest, or as an earlier one", Callers::clients}};

/// The one way in for players' calls: runs the operation with the critter as its actor.
/// Refuses with `not_logged_in` if the critter is no longer that connection's.
inline constexpr Operation<View(Entity, Connection, std::string_view, View)> act{
    "players.act",
    {{"critter", "connection", "operation", "args"}, "Run a player's call", Callers::modules}};

struct Player {
    Entity critter{0};
    std::string name;
    Connection connection;
    std::optional<Entity> map;
    static constexpr auto fields =
        std::tuple{Field{"critter", &Player::critter}, Field{"name", &Player::name},
                   Field{"connection", &Player::connection}, Field{"map", &Player::map}};
};

inline constexpr Operation<std::vector<Player>()> list{"players.list", {{}, "Who is online"}};

inline constexpr Operation<void(std::optional<Entity>, std::optional<Cell>)> set_start{
    "players.set_start",
    {{"map", "at"}, "Choose where new characters start; without a map, as configured"}};

}  // namespace strake::players
