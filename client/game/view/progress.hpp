// How far something that takes time has come.
#pragma once

#include <strake/codec.hpp>

namespace strake::game {

/// From 0 at `start` to 1 after `length`. What seems to start in the future, because the game's
/// clock was set back, counts as over.
inline float progress_of(Millis start, Millis length, Millis now) {
    if (now < start || now - start >= length) return 1;
    return static_cast<float>((now - start).count()) / static_cast<float>(length.count());
}

/// Earlier than anything lasts.
inline constexpr Millis long_ago{-1'000'000'000};

}  // namespace strake::game
