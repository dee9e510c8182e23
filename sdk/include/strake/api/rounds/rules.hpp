// The content keys of rounds: modes, and the maps on which they are played.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <strake/api/content.hpp>
#include <strake/cell.hpp>

namespace strake::rounds {

inline constexpr std::size_t max_members = 256;
inline constexpr std::size_t max_arenas = 32;
inline constexpr std::size_t max_teams = 16;
inline constexpr std::size_t max_kit = 32;
inline constexpr std::int64_t max_score = 1'000'000'000;
/// Up to a week.
inline constexpr Bounds duration{0, 604'800'000};

/// How a server's rounds go. The setting `rounds.mode` names one of its prototypes.
inline constexpr EntityType mode_type{"rounds.mode"};

/// One round that never finishes. Of the other keys only the first of `arenas` counts, if any:
/// it is made once, and new characters start there.
inline constexpr Property<bool> persistent{"rounds.persistent"};

// The lobby and the vote.

inline constexpr Property<std::int64_t> min_players{
    .name = "rounds.min_players", .fallback = 2, .bounds = {1, max_members}};
/// If false, members are ready until they say otherwise.
inline constexpr Property<bool> asks_ready{.name = "rounds.asks_ready", .fallback = true};
inline constexpr Property<std::int64_t> lobby_time{
    .name = "rounds.lobby_time", .fallback = 30'000, .bounds = duration};
/// Map or location prototypes. With more than one there is a vote.
inline constexpr Property<std::vector<content::Reference>> arenas{.name = "rounds.arenas",
                                                                  .bounds = {0, max_arenas}};
inline constexpr Property<std::int64_t> vote_time{
    .name = "rounds.vote_time", .fallback = 15'000, .bounds = duration};

// Set-up.

/// A player's team is its `critters.faction` for the round. With none, each is a team of its own.
inline constexpr Property<std::vector<std::string>> teams{.name = "rounds.teams",
                                                          .bounds = {0, max_teams}};
/// Counts by item prototype.
inline constexpr MapProperty<std::string, std::int64_t> kit{.name = "rounds.kit",
                                                            .bounds = {0, max_kit}};
/// If false, what a team has researched ends with the round.
inline constexpr Property<bool> keeps_research{"rounds.keeps_research"};
/// Whether a member that becomes ready during play joins it.
inline constexpr Property<bool> late_join{"rounds.late_join"};
/// How long a player who has left keeps its place.
inline constexpr Property<std::int64_t> rejoin_time{
    .name = "rounds.rejoin_time", .fallback = 60'000, .bounds = duration};

// Winning. A limit of 0 is none.

inline constexpr Property<std::int64_t> time_limit{.name = "rounds.time_limit", .bounds = duration};
/// The dead are out, and the last team with a player who is not wins.
inline constexpr Property<bool> last_standing{"rounds.last_standing"};
inline constexpr Property<std::int64_t> score_limit{.name = "rounds.score_limit",
                                                    .bounds = {0, max_score}};
/// What a team scores when one of its players kills a player of another.
inline constexpr Property<std::int64_t> kill_score{.name = "rounds.kill_score",
                                                   .bounds = {0, max_score}};
/// What each other team scores when a player dies, however.
inline constexpr Property<std::int64_t> death_score{.name = "rounds.death_score",
                                                    .bounds = {0, max_score}};
/// How long one team alone must carry `hold_item`, or without one stand on a `goal`.
inline constexpr Property<std::int64_t> hold_time{.name = "rounds.hold_time", .bounds = duration};
inline constexpr Property<std::optional<content::Reference>> hold_item{"rounds.hold_item"};
/// How long the result stands before the next lobby.
inline constexpr Property<std::int64_t> finish_time{
    .name = "rounds.finish_time", .fallback = 10'000, .bounds = {100, duration.high}};

// Of maps.

/// By team, or under `any`: cells that its players take in turn.
inline constexpr MapProperty<std::string, std::vector<Cell>> spawns{.name = "rounds.spawns",
                                                                    .bounds = {0, max_teams + 1}};
inline constexpr Property<std::optional<Cell>> goal{"rounds.goal", Audience::public_};
inline constexpr Property<std::int32_t> goal_radius{
    "rounds.goal_radius", Audience::public_, Storage::none, 1, {}, {0, 32}};

}  // namespace strake::rounds
