// Rounds: a lobby, a vote, play on a map made for it, a result, and the next; or one round for
// ever. The content keys are in rounds/rules.hpp.
//
// A member is a critter on the roster: each character in the world, and any other that `ready` is
// called for. A player is a member that has been given a team. In a persistent mode there are
// neither, and all operations but `look` and `status` refuse with `persistent`.
#pragma once

#include <array>
#include <map>
#include <string_view>
#include <tuple>

#include <strake/api/intent.hpp>
#include <strake/api/rounds/rules.hpp>

namespace strake::rounds {

inline constexpr Interface api{"rounds", 1};

/// Set-up is the one transaction that begins `play`.
enum class Phase : std::uint8_t { lobby, vote, play, finished };
constexpr std::array<std::string_view, 4> names_of(Phase /*tag*/) {
    return {"lobby", "vote", "play", "finished"};
}

struct Result {
    /// Absent for a draw.
    std::optional<std::string> winner{};
    /// `time`, `last_standing`, `score`, `hold`, `abandoned`, or what `end` was given.
    std::string why{};
    static constexpr auto fields =
        std::tuple{Field{"winner", &Result::winner}, Field{"why", &Result::why}};
};

struct Round {
    /// From 1. It grows when a round's arena is cleared away.
    std::int64_t number = 0;
    Phase phase = Phase::lobby;
    bool persistent = false;
    /// In game time. Absent while the lobby waits for players, and in play without a time limit.
    std::optional<Millis> ends_at{};
    /// While it is paused, the round's clock stands at this time.
    std::optional<Millis> paused_at{};
    /// The map or location that set-up made.
    std::optional<Entity> arena{};
    /// Of the last round that finished.
    std::optional<Result> result{};
    static constexpr auto fields =
        std::tuple{Field{"number", &Round::number},         Field{"phase", &Round::phase},
                   Field{"persistent", &Round::persistent}, Field{"ends_at", &Round::ends_at},
                   Field{"paused_at", &Round::paused_at},   Field{"arena", &Round::arena},
                   Field{"result", &Round::result}};
};

/// Of the world, so every client has it.
inline constexpr Property<std::optional<Round>> current{
    "rounds.current", Audience::public_, Storage::durable, {}, content::forbidden};

struct Holding {
    std::string team{};
    Millis since{0};
    static constexpr auto fields =
        std::tuple{Field{"team", &Holding::team}, Field{"since", &Holding::since}};
};

/// Both of the arena, so those who are there have them.
inline constexpr MapProperty<std::string, std::int64_t> scores{
    "rounds.scores", Audience::public_, Storage::durable, {}, content::forbidden};
inline constexpr Property<std::optional<Holding>> holding{
    "rounds.holding", Audience::public_, Storage::durable, {}, content::forbidden};

struct Member {
    std::string name{};
    bool ready = false;
    std::optional<std::string> vote{};
    std::optional<std::string> team{};
    /// It has died in a mode of `last_standing`, or has no team because it was left out.
    bool out = false;
    /// Of a player who has left the world: when it loses its place.
    std::optional<Millis> away_until{};
    static constexpr auto fields =
        std::tuple{Field{"name", &Member::name}, Field{"ready", &Member::ready},
                   Field{"vote", &Member::vote}, Field{"team", &Member::team},
                   Field{"out", &Member::out},   Field{"away_until", &Member::away_until}};
};

struct Report {
    Round round{};
    std::int64_t min_players = 0;
    std::map<Entity, Member> members{};
    /// For each arena of the mode.
    std::map<std::string, std::int64_t> votes{};
    std::map<std::string, std::int64_t> scores{};
    static constexpr auto fields =
        std::tuple{Field{"round", &Report::round}, Field{"min_players", &Report::min_players},
                   Field{"members", &Report::members}, Field{"votes", &Report::votes},
                   Field{"scores", &Report::scores}};
};

inline constexpr Operation<Report(Actor)> look{
    "rounds.look",
    {{"actor"}, "The round, its members, votes and scores", players::and_spectators}};
/// True if left out. During play it joins a mode of `late_join`, and else waits for the next
/// round. Refuses with `playing` or `roster_full`.
inline constexpr Operation<void(Actor, std::optional<bool>)> ready{
    "rounds.ready", {{"actor", "ready"}, "Say whether you want to play", Callers::players}};
/// In the lobby or the vote. It replaces the actor's earlier vote, and counts while the actor is
/// ready. Refuses with `wrong_phase`, `unknown_arena` or `roster_full`.
inline constexpr Operation<void(Actor, std::string_view)> vote{
    "rounds.vote", {{"actor", "arena"}, "Vote for the next round's map", Callers::players}};

// For the console and for scripts.

inline constexpr Operation<Report()> status{
    "rounds.status", {{}, "The round, its members, votes and scores", Callers::viewers}};
/// True if left out. While it is paused, only `skip` and `end` change the phase.
inline constexpr Operation<void(std::optional<bool>)> pause{
    "rounds.pause", {{"paused"}, "Stop the round's clock, or let it go on", Callers::moderators}};
/// As if the phase's time were up. In the lobby one ready member is enough, and with none it
/// refuses with `nobody_ready`.
inline constexpr Operation<void()> skip{"rounds.skip",
                                        {{}, "Go on to the next phase now", Callers::moderators}};
/// Asks no `deciding`. This and `score` refuse with `wrong_phase` or `unknown_team`.
inline constexpr Operation<void(std::optional<std::string_view>, std::optional<std::string_view>)>
    end{"rounds.end",
        {{"winner", "why"}, "Finish the round, with a winner or as a draw", Callers::moderators}};
/// Returns the team's score.
inline constexpr Operation<std::int64_t(std::string_view, std::int64_t)> score{
    "rounds.score", {{"team", "points"}, "Add to a team's score, or take from it"}};

// Events.

/// The result is a map or location prototype, which need not be one of the mode's.
inline constexpr Check<std::string(std::string)> choosing_arena{
    "rounds.choosing_arena", {{"arena"}, "Adjusts the outcome of the vote"}};
/// A veto leaves the member out of this round.
inline constexpr Check<std::string(Entity, std::string)> choosing_team{
    "rounds.choosing_team", {{"critter", "team"}, "Adjusts the team that a member joins"}};
/// The arena is there, and no player yet. A failure undoes the set-up, and the lobby starts over.
/// In a persistent mode it is raised once in a world's life.
inline constexpr Hook<std::int64_t, std::optional<Entity>> setting_up{
    "rounds.setting_up", {{"round", "arena"}, "A round is being set up"}};
/// A win condition is met; the winner is a team, or empty for a draw. After a veto play goes on,
/// and it is asked again while the condition holds.
inline constexpr Check<std::string(std::string_view, std::string)> deciding{
    "rounds.deciding", {{"why", "winner"}, "Whether a round finishes, and who wins it"}};

inline constexpr Notice<Phase, std::int64_t> phase_changed{
    "rounds.phase_changed", {{"phase", "round"}, "A phase has begun"}};
inline constexpr Notice<Entity, std::string_view> deployed{
    "rounds.deployed", {{"critter", "team"}, "A player is in the arena, with its kit"}};
inline constexpr Notice<Entity, std::string_view> returned{
    "rounds.returned",
    {{"critter", "team"}, "A player is back from a round, with its own belongings"}};
inline constexpr Notice<std::string_view, std::int64_t> scored{
    "rounds.scored", {{"team", "score"}, "A team's score has changed"}};
inline constexpr Notice<std::int64_t, Result> finished{
    "rounds.finished", {{"round", "result"}, "A round has its result"}};

}  // namespace strake::rounds
