// The round's clock. Every deadline is in a durable property, and one timer waits for the next.
#include <algorithm>
#include <functional>

#include <strake/attempt.hpp>

#include "judge.hpp"
#include "parts.hpp"
#include "stays.hpp"

namespace strake::rounds {
namespace {

/// Operations for the sake of their savepoints.
constexpr Operation<void()> set_up{"rounds.set_up"};
constexpr Operation<void()> advance{"rounds.advance"};

/// Of the roster: the lobby was skipped, so the vote goes on with fewer than `min_players`.
constexpr Property<bool> hurried{"rounds.hurried", Audience::server, Storage::durable, false,
                                 content::forbidden};

/// After a subscriber has made a step fail.
constexpr Millis retry_time{5000};

std::int64_t count_ready(const Match& match) {
    return std::ranges::count_if(match.members(), [](const auto& one) { return one.second.ready; });
}

/// Chance breaks a tie.
std::string elect(const Match& match) {
    std::vector<std::string> best;
    std::int64_t most = 0;
    for (const auto& [arena, votes] : match.tally()) {
        if (votes > most) best.clear();
        if (votes < most) continue;
        most = votes;
        best.push_back(arena);
    }
    const auto drawn = static_cast<std::size_t>(match.job().random(0, std::ssize(best) - 1));
    const std::optional<std::string> chosen = consult(match.job(), choosing_arena, best.at(drawn));
    if (!chosen) refuse("vetoed", "rounds.choosing_arena has a veto");
    return *chosen;
}

void build_round(const Match& match) {
    const Entity arena = make_arena(match.job(), elect(match));
    for (const std::string& team : match.rule(teams)) arena.set(scores, team, 0);
    Round begun = match.round();
    begun.arena = arena;
    match.save(begun);
    const Millis limit{match.rule(time_limit)};
    match.enter(Phase::play, limit > Millis{0} ? std::optional{limit} : std::nullopt);
    match.job().raise(setting_up, begun.number, arena);
    deploy_ready(match);
}

void begin_play(const Match& match) {
    try {
        match.job().call(set_up);
    } catch (const std::runtime_error& cause) {
        match.job().host().warn("the round could not be set up: ", cause.what());
        match.enter(Phase::lobby, std::max(Millis{match.rule(lobby_time)}, retry_time));
    }
}

void leave_lobby(const Match& match) {
    if (match.rule(arenas).size() < 2) {
        begin_play(match);
        return;
    }
    match.roster().set(hurried, count_ready(match) < match.rule(min_players));
    match.enter(Phase::vote, Millis{match.rule(vote_time)});
}

void begin_next_round(const Match& match) {
    forget_research(match);
    clear_arena(match.job(), match.roster(), match.arena());
    for (const auto& [critter, entry] : match.members()) {
        if (entry.away_until) {
            match.strike(critter);
            continue;
        }
        // One who has waited for this round need not say so again.
        const bool is_ready = entry.team || entry.out ? !match.rule(asks_ready) : entry.ready;
        match.save(critter, Member{.name = entry.name, .ready = is_ready});
    }
    Round next = match.round();
    ++next.number;
    next.arena.reset();
    match.save(next);
    match.enter(Phase::lobby, std::nullopt);
}

bool is_due(const Match& match) {
    const std::optional<Millis> deadline = match.round().ends_at;
    return deadline && match.clock() >= *deadline;
}

/// Starts or stops the countdown.
void count_down(const Match& match) {
    Round lobby = match.round();
    const bool enough = count_ready(match) >= match.rule(min_players);
    if (enough == lobby.ends_at.has_value()) return;
    lobby.ends_at.reset();
    if (enough) lobby.ends_at = match.clock() + Millis{match.rule(lobby_time)};
    match.save(lobby);
}

void take_step(const Match& match) {
    switch (match.round().phase) {
        case Phase::lobby:
            count_down(match);
            if (is_due(match)) leave_lobby(match);
            break;
        case Phase::vote:
            if (count_ready(match) < (match.roster().get(hurried) ? 1 : match.rule(min_players))) {
                match.enter(Phase::lobby, std::nullopt);
            } else if (is_due(match)) {
                begin_play(match);
            }
            break;
        case Phase::play:
            if (match.rule(late_join)) deploy_ready(match);
            judge(match);
            break;
        case Phase::finished:
            if (is_due(match)) begin_next_round(match);
            break;
    }
}

/// Empty for a lobby that waits for players.
std::optional<Millis> time_to_wait(const Match& match, Millis period) {
    const Round now = match.round();
    const std::optional<Millis> left =
        now.ends_at ? std::optional{*now.ends_at - match.clock()} : std::nullopt;
    if (now.phase != Phase::play) return left;
    return left && *left > Millis{0} ? std::min(*left, period) : period;
}

void on_tick(const Settings& settings, Job& job, Entity roster) {
    const std::optional<Match> match = Match::find(job, settings);
    if (!match || match->round().paused_at) return;
    const Phase before = match->round().phase;
    try {
        job.call(advance);
    } catch (const std::runtime_error& cause) {
        job.host().warn("the round cannot go on for now: ", cause.what());
        job.schedule({.delay = retry_time}, tick, roster);
        return;
    }
    // A new phase has asked for a tick of its own.
    if (match->round().phase != before) return;
    if (const std::optional<Millis> wait = time_to_wait(*match, settings.period)) {
        job.schedule({.delay = *wait}, tick, roster);
    }
}

void postpone(const Match& match, Millis by) {
    for (auto [critter, entry] : match.members()) {
        if (!entry.away_until) continue;
        *entry.away_until += by;
        match.save(critter, entry);
    }
    const std::optional<Entity> arena = match.arena();
    const std::optional<Holding> held = arena ? arena->get(holding) : std::nullopt;
    if (arena && held) arena->set(holding, Holding{held->team, held->since + by});
}

void pause_clock(const Settings& settings, Job& job, std::optional<bool> wanted) {
    const Match match = Match::expect(job, settings);
    Round now = match.round();
    if (wanted.value_or(true)) {
        now.paused_at = match.clock();
    } else if (now.paused_at) {
        const Millis lost = job.now() - *now.paused_at;
        if (now.ends_at) *now.ends_at += lost;
        postpone(match, lost);
        now.paused_at.reset();
        match.nudge();
    }
    match.save(now);
}

void skip_phase(const Settings& settings, Job& job) {
    const Match match = Match::expect(job, settings);
    const Phase phase = match.round().phase;
    if (phase <= Phase::vote && count_ready(match) == 0) refuse("nobody_ready", "nobody is ready");
    switch (phase) {
        case Phase::lobby:
            leave_lobby(match);
            break;
        case Phase::vote:
            job.call(set_up);
            break;
        case Phase::play:
            finish(match, result_on_time(match));
            break;
        case Phase::finished:
            begin_next_round(match);
            break;
    }
}

}  // namespace

void provide_phases(Module& module, const Settings& settings) {
    module.declare(hurried);
    module.declare(choosing_arena);
    module.provide(set_up, [&settings](Job& job) { build_round(Match::expect(job, settings)); });
    module.provide(advance, [&settings](Job& job) { take_step(Match::expect(job, settings)); });
    module.provide(tick, std::bind_front(on_tick, std::cref(settings)));
    module.provide(pause, std::bind_front(pause_clock, std::cref(settings)));
    module.provide(skip, std::bind_front(skip_phase, std::cref(settings)));
}

}  // namespace strake::rounds
