// Time of day. It is a function of game time and `clock`, so clients work it out for themselves.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <strake/api/content.hpp>

namespace strake::worldsim {

inline constexpr double hours_a_day = 24;

struct DayPhase {
    std::string name;
    /// When it begins, from 0 to below 24.
    double hour = 0;
    /// Daylight as it begins, from 0 to 1. It changes evenly towards that of the next phase.
    double light = 1;
    bool operator==(const DayPhase&) const = default;
    static constexpr auto fields =
        std::tuple{Field{"name", &DayPhase::name}, Field{"hour", &DayPhase::hour},
                   Field{"light", &DayPhase::light}};
};

/// Content has at most one. Without it the defaults hold.
inline constexpr EntityType calendar_type{"worldsim.calendar"};
inline constexpr Property<std::int64_t> day_length{
    .name = "worldsim.day_length", .fallback = 1'440'000, .bounds = {1000, 1e10}};
/// Of a new world.
inline constexpr Property<double> start_hour{
    .name = "worldsim.start_hour", .fallback = 8, .bounds = {0, hours_a_day}};
/// In the order of their hours. If unset: dawn, day, dusk and night.
inline constexpr Property<std::vector<DayPhase>> day_phases{.name = "worldsim.day_phases",
                                                            .bounds = {1, 48}};

struct Clock {
    Millis day_length{1};
    /// The game time at which day 1 began. It may be negative.
    Millis origin{0};
    /// Never empty.
    std::vector<DayPhase> phases{};
    bool operator==(const Clock&) const = default;
    static constexpr auto fields =
        std::tuple{Field{"day_length", &Clock::day_length}, Field{"origin", &Clock::origin},
                   Field{"phases", &Clock::phases}};
};

/// Of the world. It changes only when the time is set or the calendar edited.
inline constexpr Property<std::optional<Clock>> clock{
    "worldsim.clock", Audience::public_, Storage::durable, {}, content::forbidden};

struct Time {
    /// From 1.
    std::int64_t day = 1;
    double hour = 0;
    std::string phase{};
    double light = 1;
    /// Until the next phase begins.
    Millis left{0};
    static constexpr auto fields = std::tuple{
        Field{"day", &Time::day}, Field{"hour", &Time::hour}, Field{"phase", &Time::phase},
        Field{"light", &Time::light}, Field{"left", &Time::left}};
};

/// How long after midnight that hour is.
inline Millis offset_of(const Clock& of, double hour) {
    return Millis{
        static_cast<std::int64_t>(hour * static_cast<double>(of.day_length.count()) / hours_a_day)};
}

/// For server and clients alike.
inline Time time_at(const Clock& of, Millis now) {
    const Millis age = std::max(now - of.origin, Millis{0});
    const Millis today = age % of.day_length;
    const auto next = std::ranges::find_if(
        of.phases, [&](const DayPhase& one) { return offset_of(of, one.hour) > today; });
    const bool is_early = next == of.phases.begin();
    const bool is_late = next == of.phases.end();
    const DayPhase& from = is_early ? of.phases.back() : *(next - 1);
    const DayPhase& to = is_late ? of.phases.front() : *next;
    const Millis began = offset_of(of, from.hour) - (is_early ? of.day_length : Millis{0});
    const Millis ends = offset_of(of, to.hour) + (is_late ? of.day_length : Millis{0});
    const auto share = [](Millis part, Millis whole) {
        return static_cast<double>(part.count()) / static_cast<double>(whole.count());
    };
    return {.day = (age / of.day_length) + 1,
            .hour = share(today, of.day_length) * hours_a_day,
            .phase = from.name,
            .light = from.light + ((to.light - from.light) * share(today - began, ends - began)),
            .left = ends - today};
}

inline constexpr Operation<Time()> time{
    "worldsim.time", {{}, "The day, hour, phase and daylight", Callers::viewers}};

/// `when` is a phase, `noon`, `midnight`, an hour, or a text such as `18:30`. The calendar moves on
/// to the next such moment; game time, and so every timer, stays as it is. Refuses with `bad_time`.
inline constexpr Operation<Time(View)> set_time{
    "worldsim.set_time",
    {{"when"}, "Move the time of day on to a phase, noon, midnight or an hour"}};

inline constexpr Check<double(double)> setting_time{
    "worldsim.setting_time", {{"hour"}, "Whether the time of day may be set, and to which hour"}};
/// Phases that are jumped over raise none.
inline constexpr Notice<std::string_view, std::int64_t> phase_began{
    "worldsim.phase_began", {{"phase", "day"}, "A phase of the day has begun"}};

}  // namespace strake::worldsim
