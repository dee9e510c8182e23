// Starts stories, and leads them from phase to phase.
#include <algorithm>

#include "plots.hpp"

namespace strake::worldsim {
namespace {

/// So that phases which lead to each other cannot hold up the world.
constexpr Millis shortest_phase{100};
constexpr std::int64_t chance_steps = 1'000'000;

/// Empty unless the story is running.
constexpr auto plot_phase = state<std::string>("worldsim.plot_phase", Storage::durable);
constexpr auto plot_since = state<Millis>("worldsim.plot_since", Storage::durable);
constexpr auto plot_runs = state<std::int64_t>("worldsim.plot_runs", Storage::durable);
/// After a chance that failed, or a veto.
constexpr auto next_try = state<Millis>("worldsim.next_try", Storage::none);

constexpr Operation<void(Entity)> direct_all{"worldsim.direct_all"};

std::string plot_key(std::string_view story) {
    return cat("worldsim.plot:", story);
}

Entity plot_of(Job& job, std::string_view story) {
    if (const std::optional<Entity> known = job.lookup(plot_key(story))) return *known;
    const Entity plot = job.create(plot_type);
    plot.set_storage_root();
    plot.claim(plot_key(story));
    plot.set(plot_story, std::string{story});
    job.schedule({}, direct, plot);
    return plot;
}

/// A story and its state, for the length of one call.
class Telling {
public:
    Telling(Job& job, std::string_view story)
        : job_(job),
          story_(story),
          rule_(job.prototype(story_type, story)),
          plot_(plot_of(job, story)),
          phases_(rule_.get(story_phases)),
          every_(rule_.get(story_every)) {}

    bool is_running() const { return !plot_.get(plot_phase).empty(); }

    void start() {
        plot_.set(plot_runs, plot_.get(plot_runs) + 1);
        job_.raise(story_started, story_);
        take_effect(job_, plot_, rule_.get(story_opening));
        turn(phases_.empty() ? story_end : std::string_view{phases_.front().name});
    }

    /// Refuses with `unknown_phase`.
    void turn(std::string_view to) {
        expect_phase(to);
        plot_.set(plot_since, job_.now());
        look_at(job_.now());
        if (const StoryPhase* phase = find_phase(to)) {
            plot_.set(plot_phase, phase->name);
            job_.raise(story_turned, story_, to);
            if (phase->effects) take_effect(job_, plot_, *phase->effects);
        } else {
            plot_.reset(plot_phase);
            job_.raise(story_ended, story_);
            take_effect(job_, plot_, rule_.get(story_closing));
        }
    }

    void consider_start() {
        const double chance = rule_.get(story_chance);
        const std::int64_t runs = plot_.get(plot_runs);
        const std::int64_t times = rule_.get(story_times);
        if (chance == 0 || (times != 0 && runs >= times)) return;
        const Millis rest = std::max(Millis{rule_.get(story_cooldown)}, every_);
        const Millis ready =
            std::max(runs == 0 ? Millis{0} : plot_.get(plot_since) + rest, plot_.get(next_try));
        const Conditions when = rule_.get(story_when);
        if (job_.now() < ready) {
            look_at(ready);
        } else if (!hold(job_, plot_, when)) {
            if (need_polling(when)) look_at(job_.now() + every_);
        } else if (is_lucky(chance) && attempt([&] { job_.raise(may_start_story, story_); })) {
            start();
        } else {
            plot_.set(next_try, job_.now() + every_);
            look_at(job_.now() + every_);
        }
    }

    void consider_turn() {
        const StoryPhase* phase = find_phase(plot_.get(plot_phase));
        const Millis earliest = plot_.get(plot_since) + shortest_phase;
        if (phase == nullptr) {
            turn(story_end);
        } else if (job_.now() < earliest) {
            look_at(earliest);
        } else if (const std::optional<std::string> to = way_out(*phase)) {
            try_turning(*phase, *to);
        } else {
            wait_in(*phase);
        }
    }

private:
    const StoryPhase* find_phase(std::string_view name) const {
        const auto found = std::ranges::find(phases_, name, &StoryPhase::name);
        return found == phases_.end() ? nullptr : &*found;
    }

    void expect_phase(std::string_view name) const {
        if (name == story_end || find_phase(name) != nullptr) return;
        std::vector<std::string> known;
        std::ranges::transform(phases_, std::back_inserter(known), &StoryPhase::name);
        refuse("unknown_phase", "the story '", story_, "' has no phase '", printable(name), "'",
               did_you_mean(name, known));
    }

    void look_at(Millis when) { job_.schedule({.delay = when - job_.now()}, direct, plot_); }

    bool is_lucky(double percent) const {
        return static_cast<double>(job_.random(0, chance_steps - 1)) < percent * chance_steps / 100;
    }

    std::optional<std::string> way_out(const StoryPhase& phase) {
        const std::vector<Branch> branches = phase.branches.value_or(std::vector<Branch>{});
        for (const Branch& branch : branches) {
            if (hold(job_, plot_, branch.when)) return branch.to;
        }
        const bool is_over =
            phase.lasts ? job_.now() >= plot_.get(plot_since) + *phase.lasts : branches.empty();
        if (!is_over) return std::nullopt;
        return phase.then.value_or(std::string{story_end});
    }

    void try_turning(const StoryPhase& phase, std::string to) {
        const auto ask = [&] {
            to = job_.raise(story_turning, story_, phase.name, to);
            expect_phase(to);
        };
        if (attempt(ask)) {
            turn(to);
        } else {
            look_at(job_.now() + every_);
        }
    }

    void wait_in(const StoryPhase& phase) {
        Millis next = phase.lasts ? plot_.get(plot_since) + *phase.lasts : Millis::max();
        if (phase.branches && std::ranges::any_of(*phase.branches, need_polling, &Branch::when)) {
            next = std::min(next, job_.now() + every_);
        }
        if (next != Millis::max()) look_at(next);
    }

    Job& job_;
    std::string story_;
    Prototype rule_;
    Entity plot_;
    std::vector<StoryPhase> phases_;
    Millis every_;
};

void direct_plot(Job& job, Entity plot) {
    const std::string story = plot.get(plot_story);
    if (find_rule(job, story_type, story)) {
        Telling telling{job, story};
        if (telling.is_running()) {
            telling.consider_turn();
        } else {
            telling.consider_start();
        }
        return;
    }
    if (!plot.get(plot_phase).empty()) job.raise(story_ended, story);
    clear_cast(plot);
    plot.destroy();
}

void direct_every_plot(Job& job, Entity /*world*/) {
    for (const Entity plot : job.list(plot_type)) job.post({}, direct, plot);
}

void review_stories(Job& job) {
    for (const std::string_view story : job.call(content::prototypes, story_type.name.view())) {
        plot_of(job, story);
    }
    nudge_stories(job);
}

std::vector<Story> list_stories(Job& job) {
    std::vector<Story> listed;
    for (const std::string_view name : job.call(content::prototypes, story_type.name.view())) {
        Story& story = listed.emplace_back(Story{.name = std::string{name}});
        const std::optional<Entity> plot = job.lookup(plot_key(name));
        if (!plot) continue;
        if (const std::string phase = plot->get(plot_phase); !phase.empty()) story.phase = phase;
        story.since = plot->get(plot_since);
        story.runs = plot->get(plot_runs);
        story.cast = living_cast(*plot);
    }
    return listed;
}

}  // namespace

void nudge_stories(Job& job) {
    job.schedule({}, direct_all, job.world());
}

void provide_director(Module& module) {
    module.define(story_type);
    module.define(plot_type);
    module.declare(story_type, story_when, story_every, story_chance, story_cooldown, story_times,
                   story_opening, story_closing, story_phases);
    module.declare(plot_type, plot_story, plot_phase, plot_since, plot_runs, next_try);
    module.declare(may_start_story);
    module.declare(story_turning);
    module.declare(story_started);
    module.declare(story_turned);
    module.declare(story_ended);
    provide_effects(module);
    module.provide(direct, direct_plot);
    module.provide(direct_all, direct_every_plot);
    module.provide(stories, list_stories);
    module.provide(start_story, [](Job& job, std::string_view story) {
        Telling telling{job, story};
        if (telling.is_running()) refuse("running", "the story '", story, "' is running");
        job.raise(may_start_story, story);
        telling.start();
    });
    module.provide(turn_story,
                   [](Job& job, std::string_view story, std::optional<std::string_view> phase) {
                       Telling telling{job, story};
                       if (!telling.is_running()) {
                           refuse("not_running", "the story '", story, "' is not running");
                       }
                       telling.turn(phase.value_or(story_end));
                   });
    on_new_rules(module, review_stories);
}

}  // namespace strake::worldsim
