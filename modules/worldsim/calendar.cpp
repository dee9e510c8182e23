// Keeps the world's clock in line with the calendar, and tells of each phase of the day.
#include <charconv>

#include "parts.hpp"

namespace strake::worldsim {
namespace {

constexpr double noon = 12;
constexpr int minutes_an_hour = 60;

constexpr Operation<void(Entity)> turn_of_day{"worldsim.turn_of_day"};
/// Of the world: when the phase that was last announced ends, counted from day 1.
constexpr auto announced_end = state<std::optional<Millis>>("worldsim.announced", Storage::none);

struct Calendar {
    Clock clock;
    double start_hour = 0;
};

Calendar read_calendar(const Job& job) {
    Calendar read{{.day_length = Millis{day_length.fallback}}, start_hour.fallback};
    const auto names = job.call(content::prototypes, calendar_type.name.view());
    if (!names.empty()) {
        const Prototype rule = job.prototype(calendar_type, names.front());
        read = {{.day_length = Millis{rule.get(day_length)}, .phases = rule.get(day_phases)},
                rule.get(start_hour)};
    }
    if (read.clock.phases.empty()) read.clock.phases = default_day_phases();
    return read;
}

/// The world's, or in a new world the one that it is about to get.
Clock current_clock(const Job& job) {
    if (std::optional<Clock> running = job.world().get(clock)) return std::move(*running);
    Calendar fresh = read_calendar(job);
    fresh.clock.origin = job.now() - offset_of(fresh.clock, fresh.start_hour);
    return fresh.clock;
}

void mark_phase(Job& job, Entity world) {
    const Clock running = current_clock(job);
    const Time now = time_at(running, job.now());
    const Millis end = job.now() + now.left - running.origin;
    const std::optional<Millis> told = world.get(announced_end);
    job.schedule({.delay = now.left}, turn_of_day, world);
    if (told == end) return;
    world.set(announced_end, end);
    if (!told) return;
    job.raise(phase_began, now.phase, now.day);
    nudge_stories(job);
}

/// An edited calendar keeps the day and the hour.
void adopt_calendar(Job& job) {
    const Entity world = job.world();
    const Clock old = current_clock(job);
    const Time before = time_at(old, job.now());
    Clock next = read_calendar(job).clock;
    next.origin = old.origin;
    if (next.day_length != old.day_length) {
        next.origin =
            job.now() - (next.day_length * (before.day - 1)) - offset_of(next, before.hour);
    }
    if (world.get(clock) != next) {
        world.set(clock, next);
        if (time_at(next, job.now()).phase == before.phase) world.reset(announced_end);
    }
    mark_phase(job, world);
}

std::optional<int> whole_number(std::string_view text) {
    int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool is_whole = error == std::errc{} && end == text.data() + text.size() && number >= 0;
    return is_whole ? std::optional{number} : std::nullopt;
}

double hour_named(const Clock& running, std::string_view word) {
    std::vector<std::string> known;
    for (const DayPhase& phase : running.phases) {
        if (phase.name == word) return phase.hour;
        known.push_back(phase.name);
    }
    if (word == "noon") return noon;
    if (word == "midnight") return 0;
    const std::size_t colon = word.find(':');
    const auto hours = whole_number(word.substr(0, colon));
    const auto minutes =
        colon == std::string_view::npos ? std::optional{0} : whole_number(word.substr(colon + 1));
    if (!hours || !minutes || *minutes >= minutes_an_hour) {
        refuse("bad_time", "'", printable(word),
               "' is no time; give an hour, a time such as 18:30, ", "noon, midnight, or one of ",
               join(known, ", "));
    }
    return *hours + (static_cast<double>(*minutes) / minutes_an_hour);
}

double checked_hour(double hour) {
    if (hour < 0 || hour >= hours_a_day) {
        refuse("bad_time", "an hour is from 0 to below 24, not ", hour);
    }
    return hour;
}

Time move_clock(Job& job, View when) {
    Clock running = current_clock(job);
    const bool is_number = when.kind() == Kind::integer || when.kind() == Kind::real;
    if (!is_number && when.kind() != Kind::text) refuse("bad_time", "a time is a number or a text");
    const double asked = is_number ? when.as_real() : hour_named(running, when.as_text());
    const double hour = checked_hour(job.raise(setting_time, checked_hour(asked)));
    const Millis today = (job.now() - running.origin) % running.day_length;
    running.origin -= (offset_of(running, hour) - today + running.day_length) % running.day_length;
    job.world().set(clock, running);
    mark_phase(job, job.world());
    return time_at(running, job.now());
}

}  // namespace

std::vector<DayPhase> default_day_phases() {
    return {{"dawn", 5, 0}, {"day", 7, 1}, {"dusk", 19, 1}, {"night", 21, 0}};
}

Time time_now(const Job& job) {
    return time_at(current_clock(job), job.now());
}

void provide_calendar(Module& module) {
    module.define(calendar_type);
    module.declare(calendar_type, day_length, start_hour, day_phases);
    module.declare(clock, announced_end);
    module.declare(setting_time);
    module.declare(phase_began);
    module.provide(time, time_now);
    module.provide(set_time, move_clock);
    module.provide(turn_of_day, mark_phase);
    on_new_rules(module, adopt_calendar);
}

}  // namespace strake::worldsim
