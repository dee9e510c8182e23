#include "judge.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include <strake/api/combat.hpp>
#include <strake/api/critters/standing.hpp>
#include <strake/api/items.hpp>
#include <strake/api/maps/placement.hpp>
#include <strake/api/maps/spot.hpp>
#include <strake/api/players.hpp>
#include <strake/attempt.hpp>

#include "parts.hpp"
#include "stays.hpp"

namespace strake::rounds {
namespace {

constexpr std::size_t max_why_bytes = 200;

using Teams = std::set<std::string>;

std::optional<std::string> only(const Teams& some) {
    return some.size() == 1 ? std::optional{*some.begin()} : std::nullopt;
}

/// The teams that have the highest score, if that is at least `least`.
Teams leaders(Entity arena, std::int64_t least) {
    Teams best;
    for (const auto& [team, points] : arena.get(scores)) {
        if (points > least) best.clear();
        if (points < least) continue;
        least = points;
        best.insert(team);
    }
    return best;
}

Teams standing(const Members& all) {
    Teams left;
    for (const auto& [critter, entry] : all) {
        if (entry.team && !entry.out) left.insert(*entry.team);
    }
    return left;
}

std::vector<Entity> on_goals(const Job& job, Entity arena) {
    std::vector<Entity> there;
    for (const Entity map : maps_of(arena)) {
        const std::optional<Cell> at = map.get(goal);
        if (!at) continue;
        const std::vector<Entity> close = job.call(maps::near, map, *at, map.get(goal_radius));
        there.insert(there.end(), close.begin(), close.end());
    }
    return there;
}

Teams holders(const Match& match, Entity arena, const Members& all) {
    const Job& job = match.job();
    const std::optional<content::Reference> item = match.rule(hold_item);
    const std::vector<Entity> there = item ? std::vector<Entity>{} : on_goals(job, arena);
    Teams found;
    for (const auto& [critter, entry] : all) {
        if (!entry.team || entry.out || entry.away_until || !critter.exists()) continue;
        const bool holds = item ? job.call(items::count, critter, item->name, true) > 0
                                : std::ranges::find(there, critter) != there.end();
        if (holds && critter.get(critters::condition) == critters::Condition::alive) {
            found.insert(*entry.team);
        }
    }
    return found;
}

/// Follows who holds the item or place, and returns the team that has done so for long enough.
std::optional<std::string> follow_hold(const Match& match, Entity arena, const Members& all) {
    const Millis needed{match.rule(hold_time)};
    if (needed == Millis{0}) return std::nullopt;
    const std::optional<std::string> team = only(holders(match, arena, all));
    const std::optional<Holding> before = arena.get(holding);
    if (team && before && before->team == *team) {
        return match.clock() - before->since >= needed ? team : std::nullopt;
    }
    if (team) {
        arena.set(holding, Holding{*team, match.clock()});
    } else if (before) {
        arena.reset(holding);
    }
    return std::nullopt;
}

/// In the order in which they count.
std::vector<Result> conditions_met(const Match& match, Entity arena, const Members& all) {
    std::vector<Result> met;
    if (const Teams left = standing(all); match.rule(last_standing) && left.size() <= 1) {
        met.push_back({only(left), "last_standing"});
    }
    if (const std::int64_t limit = match.rule(score_limit); limit > 0) {
        const Teams best = leaders(arena, limit);
        if (!best.empty()) met.push_back({only(best), "score"});
    }
    if (const auto team = follow_hold(match, arena, all)) met.push_back({team, "hold"});
    if (const auto limit = match.round().ends_at; limit && match.clock() >= *limit) {
        met.push_back(result_on_time(match));
    }
    return met;
}

/// Empty after a veto.
std::optional<Result> confirm(const Job& job, Entity arena, const Result& proposed) {
    const std::optional<std::string> winner =
        consult(job, deciding, proposed.why, proposed.winner.value_or(""));
    if (!winner) return std::nullopt;
    if (!winner->empty() && !arena.contains(scores, *winner)) {
        job.host().warn("rounds.deciding gave '", printable(*winner), "', but the teams are ",
                        join(arena.keys(scores), ", "));
        return proposed;
    }
    return Result{winner->empty() ? std::nullopt : winner, proposed.why};
}

Entity expect_play(const Match& match, std::optional<std::string_view> team) {
    const std::optional<Entity> arena = match.arena();
    if (match.round().phase != Phase::play || !arena) refuse("wrong_phase", "no round is in play");
    if (team && !arena->contains(scores, std::string{*team})) {
        refuse("unknown_team", "the teams are ", join(arena->keys(scores), ", "));
    }
    return *arena;
}

std::int64_t add_score(const Settings& settings, Job& job, std::string_view team,
                       std::int64_t points) {
    const Match match = Match::expect(job, settings);
    const Entity arena = expect_play(match, team);
    const std::int64_t before = arena.get(scores, std::string{team}).value_or(0);
    const std::int64_t total =
        std::clamp(before + std::clamp(points, -max_score, max_score), -max_score, max_score);
    arena.set(scores, std::string{team}, total);
    job.raise(scored, team, total);
    match.nudge();
    return total;
}

void end_now(const Settings& settings, Job& job, std::optional<std::string_view> winner,
             std::optional<std::string_view> why) {
    const Match match = Match::expect(job, settings);
    expect_play(match, winner);
    Result result{.why = std::string{why.value_or("ended")}};
    if (result.why.size() > max_why_bytes) {
        refuse("too_large", "'why' has at most ", max_why_bytes, " bytes");
    }
    if (winner) result.winner = *winner;
    finish(match, result);
}

/// The round is judged in a later job, so that those who die in this one die together.
void count_death(const Settings& settings, Job& job, Entity critter, critters::Condition was) {
    if (critter.get(stay.name).is_nil() || was == critters::Condition::dead ||
        critter.get(critters::condition) != critters::Condition::dead) {
        return;
    }
    const std::optional<Match> match = Match::find(job, settings);
    if (!match || match->round().phase != Phase::play) return;
    std::optional<Member> entry = match->member(critter);
    const std::optional<Entity> arena = match->arena();
    if (!entry || !entry->team || entry->out || !arena) return;
    entry->out = match->rule(last_standing);
    match->save(critter, *entry);
    match->nudge();
    const std::int64_t points = match->rule(death_score);
    if (points == 0) return;
    for (const std::string& team : arena->keys(scores)) {
        if (team != entry->team) add_score(settings, job, team, points);
    }
}

void count_kill(const Settings& settings, Job& job, Entity victim, std::optional<Entity> killer) {
    if (!killer || victim.get(stay.name).is_nil()) return;
    const std::optional<Match> match = Match::find(job, settings);
    if (!match || match->rule(kill_score) == 0 || match->round().phase != Phase::play) return;
    const auto team_of = [&](Entity critter) {
        return match->member(critter).value_or(Member{}).team;
    };
    const std::optional<std::string> team = team_of(*killer);
    if (team && team != team_of(victim)) add_score(settings, job, *team, match->rule(kill_score));
}

/// Otherwise the item would leave the world with its bearer.
void drop_prize(const Settings& settings, Job& job, Entity /*player*/, Entity character) {
    const std::optional<Match> match =
        character.get(stay.name).is_nil() ? std::nullopt : Match::find(job, settings);
    const auto prize = match ? match->rule(hold_item) : std::nullopt;
    const std::optional<maps::Spot> spot = maps::spot_of(character);
    if (!prize || !spot) return;
    std::vector<Entity> pending = character.children(items::type);
    while (!pending.empty()) {
        const Entity item = pending.back();
        pending.pop_back();
        if (item.proto().view() == prize->name) {
            job.call(items::move, item, spot->map, items::Count{}, spot->cell);
            continue;
        }
        for (const Entity held : item.children(items::type)) pending.push_back(held);
    }
}

}  // namespace

void judge(const Match& match) {
    Members all = match.members();
    std::erase_if(all, [&](const auto& one) {
        const bool overdue = one.second.away_until && match.clock() >= *one.second.away_until;
        if (overdue) match.strike(one.first);
        return overdue || !one.second.team;
    });
    const std::optional<Entity> arena = match.arena();
    if (!arena || all.empty()) {
        finish(match, {.why = "abandoned"});
        return;
    }
    for (const Result& proposed : conditions_met(match, *arena, all)) {
        if (const std::optional<Result> result = confirm(match.job(), *arena, proposed)) {
            finish(match, *result);
            return;
        }
    }
}

Result result_on_time(const Match& match) {
    const std::optional<Entity> arena = match.arena();
    return {arena ? only(leaders(*arena, -max_score)) : std::nullopt, "time"};
}

void finish(const Match& match, const Result& result) {
    Round over = match.round();
    over.result = result;
    match.save(over);
    match.enter(Phase::finished, Millis{match.rule(finish_time)});
    match.job().raise(finished, over.number, result);
}

void provide_judge(Module& module, const Settings& settings) {
    module.declare(deciding);
    module.declare(scored);
    module.declare(finished);
    module.provide(score, std::bind_front(add_score, std::cref(settings)));
    module.provide(end, std::bind_front(end_now, std::cref(settings)));
    module.on(critters::condition_changed, std::bind_front(count_death, std::cref(settings)));
    module.on(combat::killed, std::bind_front(count_kill, std::cref(settings)));
    module.on(players::capturing, std::bind_front(drop_prize, std::cref(settings)));
}

}  // namespace strake::rounds
