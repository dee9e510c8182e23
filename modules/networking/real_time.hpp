// Time as the network has it, which goes on while the world is paused.
#pragma once

#include <chrono>
#include <cstdint>

namespace strake::networking {

/// A span, or a point on a steady clock that every version of the module shares.
using Micros = std::int64_t;

constexpr Micros micros(std::chrono::microseconds time) {
    return time.count();
}

inline Micros real_time() {
    using namespace std::chrono;
    return micros(duration_cast<microseconds>(steady_clock::now().time_since_epoch()));
}

inline constexpr Micros one_millisecond = 1000;
inline constexpr Micros one_second = 1000 * one_millisecond;

}  // namespace strake::networking
