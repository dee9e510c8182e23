// A critter's stay in an arena. It takes nothing in, and brings nothing out.
#pragma once

#include <strake/api/maps/instances.hpp>

#include "match.hpp"

namespace strake::rounds {

/// What a player gets back afterwards. It is kept with the critter, which may be on disk by then.
struct Stay {
    std::optional<maps::Place> home{};
    std::string faction{};
    std::string team{};
    static constexpr auto fields = std::tuple{
        Field{"home", &Stay::home}, Field{"faction", &Stay::faction}, Field{"team", &Stay::team}};
};

inline constexpr Property<std::optional<Stay>> stay{
    "rounds.stay", Audience::server, Storage::durable, {}, content::forbidden};

/// Brings in each member that is ready and has no team. One that cannot come is out.
void deploy_ready(const Match& match);

/// Does nothing if it has no stay. A failure is logged, and leaves the stay for the next try.
void send_home(const Job& job, Entity critter);

/// Sends the roster's players home, and destroys the arena with all that is in it.
void clear_arena(const Job& job, Entity roster, std::optional<Entity> arena);

/// Of the teams of this round, unless the mode keeps it.
void forget_research(const Match& match);

/// The place of the team's `turn`th player.
maps::Place spawn_of(Entity arena, const std::string& team, std::size_t turn);

/// Adds what it lacks of the kit, and fills its free slots.
void supply(const Match& match, Entity critter);

}  // namespace strake::rounds
