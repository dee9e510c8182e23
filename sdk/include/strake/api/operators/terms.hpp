// Lengths of time that an operator sets and a player is told of, such as a ban's. They are real
// time: game time stands still in a pause or an outage, and can be skipped.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

#include <strake/outside.hpp>

namespace strake::operators {

inline constexpr std::int64_t max_term_seconds = std::int64_t{100} * 365 * 24 * 3600;

/// Since 1970, by the machine's clock.
inline Millis real_time(const Job& job) {
    return from_outside(
        job, std::chrono::floor<Millis>(std::chrono::system_clock::now().time_since_epoch()));
}

/// The `real_time` at which a term that begins now is over. Refuses with `out_of_range`.
inline Millis end_of_term(const Job& job, std::int64_t seconds, std::string_view what) {
    if (seconds < 1 || seconds > max_term_seconds)
        refuse("out_of_range", what, " lasts from a second to 100 years");
    return real_time(job) + std::chrono::seconds{seconds};
}

/// Rounded up. It is 0 or less once the term is over.
inline std::int64_t seconds_until(const Job& job, Millis end) {
    return std::chrono::ceil<std::chrono::seconds>(end - real_time(job)).count();
}

/// In two units at most, rounded up: "45 seconds", "1 hour 30 minutes", "7 days".
inline std::string in_words(std::int64_t seconds) {
    struct Unit {
        std::string_view name;
        std::int64_t length;
    };
    constexpr std::array<Unit, 4> units{
        {{"day", 86'400}, {"hour", 3600}, {"minute", 60}, {"second", 1}}};
    std::int64_t step = 1;
    if (seconds > 3600) step = seconds > 86'400 ? 3600 : 60;
    std::int64_t left = (seconds + step - 1) / step * step;
    std::string words;
    for (const Unit& unit : units) {
        const std::int64_t count = left / unit.length;
        if (count < 1) continue;
        words += cat(words.empty() ? "" : " ", count, " ", unit.name, count == 1 ? "" : "s");
        left %= unit.length;
    }
    return words.empty() ? "0 seconds" : words;
}

}  // namespace strake::operators
