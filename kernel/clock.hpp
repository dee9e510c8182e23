// Game time: it follows the machine's steady clock, except while it is frozen.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <optional>

namespace strake::kernel {

using Steady = std::chrono::steady_clock;

inline std::int64_t steady_nanoseconds() {
    return std::chrono::nanoseconds{Steady::now().time_since_epoch()}.count();
}

/// Anyone may read it; one thread at a time changes it. It starts frozen at 0.
class Clock {
public:
    /// A virtual clock stays frozen, and moves only by `set`.
    explicit Clock(bool is_virtual) : virtual_(is_virtual) {}

    std::int64_t now_ms() const { return ms_at(steady_nanoseconds()); }
    std::int64_t ms_at(std::int64_t steady) const { return nanoseconds_at(steady) / per_ms; }

    /// When the clock will show `ms`; empty while it is frozen.
    std::optional<Steady::time_point> when(std::int64_t ms) const {
        const std::int64_t state = state_.load();
        if (is_frozen(state)) return std::nullopt;
        return Steady::time_point{std::chrono::nanoseconds{(ms * per_ms) + (state >> 1)}};
    }

    /// Leaves it frozen.
    void set(std::int64_t ms) { state_ = (ms * per_ms * 2) + 1; }
    /// Returns whether it was running.
    bool freeze() {
        return !is_frozen(state_.exchange((nanoseconds_at(steady_nanoseconds()) * 2) + 1));
    }
    void run() {
        const std::int64_t steady = steady_nanoseconds();
        if (!virtual_) state_ = (steady - nanoseconds_at(steady)) * 2;
    }

private:
    static constexpr std::int64_t per_ms = 1'000'000;
    static bool is_frozen(std::int64_t state) { return state % 2 != 0; }

    std::int64_t nanoseconds_at(std::int64_t steady) const {
        const std::int64_t state = state_.load();
        return is_frozen(state) ? state >> 1 : steady - (state >> 1);
    }

    const bool virtual_;
    /// Twice the frozen time plus one, or twice the offset from steady time: one word, so that a
    /// reader never sees half of a change.
    std::atomic<std::int64_t> state_{1};
};

}  // namespace strake::kernel
