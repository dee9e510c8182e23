#include "roster.hpp"

#include <algorithm>
#include <functional>

#include <strake/api/critters.hpp>
#include <strake/api/players.hpp>

#include "parts.hpp"
#include "stays.hpp"

namespace strake::rounds {
namespace {

/// Its entry, made if need be. Empty if the roster is full.
std::optional<Member> enrol(const Match& match, Entity critter) {
    if (std::optional<Member> known = match.member(critter)) return known;
    if (match.members().size() >= max_members) return std::nullopt;
    Member fresh{.name = critter.get(critters::name), .ready = !match.rule(asks_ready)};
    match.save(critter, fresh);
    match.nudge();
    return fresh;
}

Member expect_enrolled(const Match& match, Entity critter) {
    const std::optional<Member> entry = enrol(match, critter.expect(critters::type));
    if (!entry) refuse("roster_full", "a round has at most ", max_members, " members");
    return *entry;
}

void arrive(const Match& match, Entity character) {
    std::optional<Member> entry = match.member(character);
    if (!entry || !entry->team) {
        send_home(match.job(), character);
        enrol(match, character);
    } else if (entry->away_until) {
        entry->away_until.reset();
        match.save(character, *entry);
    }
}

/// It may be on disk, or gone.
void depart(const Match& match, Entity critter) {
    std::optional<Member> entry = match.member(critter);
    if (!entry || entry->away_until) return;
    if (entry->team) {
        entry->away_until = match.clock() + Millis{match.rule(rejoin_time)};
        match.save(critter, *entry);
    } else {
        match.strike(critter);
    }
    match.nudge();
}

void set_ready(const Settings& settings, Job& job, Actor actor, std::optional<bool> wanted) {
    const Match match = Match::expect(job, settings);
    Member entry = expect_enrolled(match, actor);
    if (entry.team) refuse("playing", "you are in this round until it is over");
    if (entry.ready == wanted.value_or(true)) return;
    entry.ready = !entry.ready;
    match.save(actor, entry);
    match.nudge();
}

void cast_vote(const Settings& settings, Job& job, Actor actor, std::string_view arena) {
    const Match match = Match::expect(job, settings);
    if (match.round().phase > Phase::vote) refuse("wrong_phase", "the vote is over");
    std::vector<std::string> choices;
    for (content::Reference& one : match.rule(arenas)) choices.push_back(std::move(one.name));
    if (std::ranges::find(choices, arena) == choices.end()) {
        refuse("unknown_arena", "the vote is between ", join(choices, ", "));
    }
    Member entry = expect_enrolled(match, actor);
    entry.vote = arena;
    match.save(actor, entry);
}

Report report_of(const Settings& settings, Job& job) {
    Report report{.round = job.world().get(current).value_or(Round{})};
    const std::optional<Match> match = Match::find(job, settings);
    if (!match) return report;
    report.min_players = match->rule(min_players);
    report.members = match->members();
    report.votes = match->tally();
    if (const auto arena = match->arena()) report.scores = arena->get(scores);
    return report;
}

}  // namespace

void recount(const Match& match) {
    const Job& job = match.job();
    for (const auto& [critter, entry] : match.members()) {
        if (!critter.exists() || !critter.holder()) depart(match, critter);
    }
    if (!job.host().has(players::viewpoints.name)) return;
    for (const Entity player : job.list(players::type)) {
        const auto character = player.exists() ? player.get(players::character) : std::nullopt;
        if (character && character->exists() && character->holder()) arrive(match, *character);
    }
}

void provide_roster(Module& module, const Settings& settings) {
    module.provide(ready, std::bind_front(set_ready, std::cref(settings)));
    module.provide(vote, std::bind_front(cast_vote, std::cref(settings)));
    module.provide(status, std::bind_front(report_of, std::cref(settings)));
    module.provide(look,
                   [&settings](Job& job, Actor /*actor*/) { return report_of(settings, job); });
    module.on(players::entered, [&settings](Job& job, Entity character) {
        if (const auto match = Match::find(job, settings)) {
            arrive(*match, character);
        } else {
            send_home(job, character);
        }
    });
    module.on(players::left, [&settings](Job& job, Entity character) {
        if (const auto match = Match::find(job, settings)) depart(*match, character);
    });
    module.on(critters::finish, [&settings](Job& job, Entity critter) {
        const std::optional<Match> match = Match::find(job, settings);
        if (!match || !match->member(critter)) return;
        match->strike(critter);
        match->nudge();
    });
}

}  // namespace strake::rounds
