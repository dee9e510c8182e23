// The shapes that combat's content keys share. All are durable, so that what a map file or a script
// gives to one entity lasts.
#pragma once

#include <cstdint>

#include <strake/declarations.hpp>

namespace strake::combat {

/// The most of any health, damage, stamina or food.
inline constexpr std::int64_t max_amount = 1'000'000'000;
/// A year.
inline constexpr Millis max_time{31'536'000'000};

template <class T>
constexpr Property<T> key(Name name, Audience audience, T fallback, Bounds bounds = {}) {
    return {name, audience, Storage::durable, fallback, {}, bounds};
}

constexpr Property<std::int64_t> amount_key(Name name, Audience audience = Audience::server) {
    return key<std::int64_t>(name, audience, 0, {0, max_amount});
}

/// In milliseconds.
constexpr Property<std::int64_t> time_key(Name name, std::int64_t fallback, double least = 1,
                                          Audience audience = Audience::server) {
    return key(name, audience, fallback, {least, static_cast<double>(max_time.count())});
}

}  // namespace strake::combat
