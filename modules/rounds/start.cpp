// Brings the stored round in line with the mode, at a start, a swap or a reload of content.
#include <functional>

#include <strake/api/players.hpp>

#include "parts.hpp"
#include "roster.hpp"
#include "stays.hpp"

namespace strake::rounds {
namespace {

/// Of the world: its persistent round, once that has been set up. It outlasts a change of mode.
constexpr Property<std::optional<Round>> founded{
    "rounds.founded", Audience::server, Storage::durable, {}, content::forbidden};

void set_up_once(const Settings& settings, Job& job, std::int64_t number) {
    Round lasting{.number = number, .phase = Phase::play, .persistent = true};
    if (!settings.mode.empty()) {
        const auto named = job.prototype(mode_type, settings.mode).get(arenas);
        if (!named.empty()) lasting.arena = make_arena(job, named.front().name);
    }
    if (lasting.arena && job.host().has(players::set_start.name)) {
        const maps::Place start = spawn_of(*lasting.arena, "any", 0);
        job.call(players::set_start, start.map, start.at);
    }
    job.world().set(founded, lasting);
    job.world().set(current, lasting);
    job.raise(setting_up, number, lasting.arena);
}

void become_persistent(const Settings& settings, Job& job, const Round& before) {
    if (const std::optional<Entity> roster = find_roster(job)) {
        clear_arena(job, *roster, before.arena);
        roster->destroy();
    }
    const std::int64_t number = before.number + 1;
    if (std::optional<Round> lasting = job.world().get(founded)) {
        lasting->number = number;
        job.world().set(current, lasting);
    } else {
        set_up_once(settings, job, number);
    }
    job.raise(phase_changed, Phase::play, number);
}

void reconcile(const Settings& settings, Job& job) {
    const Round before = job.world().get(current).value_or(Round{});
    if (is_persistent(job, settings)) {
        if (!settings.is_mode_given && before.number > 0 && !before.persistent) {
            refuse(
                "no_mode", "this world is in round ", before.number,
                ", but rounds.mode is not set; name the mode, or set it to '' to end the rounds");
        }
        if (!before.persistent) become_persistent(settings, job, before);
        return;
    }
    if (!find_roster(job)) make_roster(job);
    const Match match = Match::expect(job, settings);
    if (before.number == 0 || before.persistent) {
        match.save(Round{.number = before.number + 1});
        match.enter(Phase::lobby, std::nullopt);
    }
    recount(match);
    match.nudge();
}

}  // namespace

void provide_start(Module& module, const Settings& settings) {
    module.declare(founded);
    module.on_activate(
        [&settings](Task& task) { task.run([&](Job& job) { reconcile(settings, job); }); });
    module.on(schema_changed, std::bind_front(reconcile, std::cref(settings)));
}

}  // namespace strake::rounds
