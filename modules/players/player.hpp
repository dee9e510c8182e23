// The player entity: what it records, and the keys by which it is found. Each has a lock of its
// own, so logins share no lock but their map's.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include <strake/api/content.hpp>
#include <strake/api/maps.hpp>
#include <strake/api/players.hpp>
#include <strake/module.hpp>

namespace strake::players {

/// The viewpoint that a player is to get next; with neither, its character.
struct Wish {
    std::optional<Entity> critter{};
    std::optional<maps::Place> place{};
    static constexpr auto fields =
        std::tuple{Field{"critter", &Wish::critter}, Field{"place", &Wish::place}};
};

/// Of a player, and copied to its viewpoint, so that a call takes no lock but the map's.
inline constexpr Property<Gate> gate{.name = "players.gate", .loader = content::forbidden};
inline constexpr Property<Presence> presence{
    "players.presence", Audience::server, Storage::durable, {}, content::forbidden};
/// Stored only so that its key can be released after a crash.
inline constexpr Property<std::optional<Connection>> link{
    "players.link", Audience::server, Storage::durable, {}, content::forbidden};
/// Between `entered` and `left`.
inline constexpr Property<bool> in_world{
    "players.in_world", Audience::server, Storage::durable, {}, content::forbidden};
inline constexpr Property<Wish> wish{
    "players.wish", Audience::server, Storage::durable, {}, content::forbidden};
/// Of the world: everyone has been captured, and nobody may come in after that.
inline constexpr Property<bool> door_closed{.name = "players.door_closed",
                                            .loader = content::forbidden};

/// The key of the one timer that bounds whatever a player waits for.
inline constexpr std::string_view deadline_key = "players.deadline";
/// True both of a shutdown and of this module being unloaded.
inline constexpr std::string_view closed_to_players = "the server has closed to players";
inline constexpr std::string_view waited_too_long =
    "the server kept your login waiting for too long";

/// Ends a player whose deadline has passed: (player, code, message).
inline constexpr Operation<void(Entity, std::string_view, std::string_view)> expire{
    "players.expire"};

void declare_player(Module& module);

Entity make_player(const Job& job, Entity owner);
/// Nothing finds it or counts it afterwards.
void forget(const Job& job, Entity player);
bool is_forgotten(Entity player);

/// Of a player, viewpoint, character or account.
std::optional<Entity> find_player(const Job& job, Entity entity);
/// Refuses with `not_online`.
Entity player_of(const Job& job, Entity entity);
std::optional<Entity> player_on(const Job& job, Connection from);
std::optional<Entity> player_with_token(const Job& job, std::string_view token);

/// Each replaces the one before.
void set_link(const Job& job, Entity player, std::optional<Connection> to);
void set_token(const Job& job, Entity player, std::optional<std::string_view> token);
/// Whether it is one of the `players` in `status`.
void set_counted(const Job& job, Entity player, bool wanted);
bool is_counted(Entity player);

/// Empty also if it has been destroyed, or is being.
std::optional<Entity> if_alive(std::optional<Entity> entity);

/// Other modules may refuse or fault in a step of leaving, and the player must go all the same.
template <class Step>
void despite_failure(const Job& job, Entity entity, std::string_view outcome, Step step) {
    try {
        step();
    } catch (const std::runtime_error& cause) {
        job.host().warn("entity ", entity.id(), " ", outcome, ": ", cause.what());
    }
}

}  // namespace strake::players
