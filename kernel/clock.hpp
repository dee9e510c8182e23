// Game time: it follows the machine's steady clock, except while it is frozen.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <optional>
#include <utility>

namespace strake::kernel {

using Steady = std::chrono::steady_clock;

inline std::int64_t steady_nanoseconds() {
    return std::chrono::nanoseconds{Steady::now().time_since_epoch()}.count();
}

/// Thread-safe; reading takes no lock. It starts frozen at 0.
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
    void set(std::int64_t ms) {
        const std::lock_guard lock{mutex_};
        running_ = false;
        state_ = (ms * per_ms * 2) + 1;
    }
    /// Returns whether `run` should follow.
    bool freeze() {
        const std::lock_guard lock{mutex_};
        const bool was_running = std::exchange(running_, false);
        settle();
        return was_running;
    }
    void run() {
        const std::lock_guard lock{mutex_};
        running_ = !virtual_;
        settle();
    }

    /// An operator's pause, which outlasts any `run`. Returns whether that is a change.
    bool pause(bool on) {
        const std::lock_guard lock{mutex_};
        const bool changes = paused_.exchange(on) != on;
        settle();
        return changes;
    }
    bool is_paused() const { return paused_; }
    /// Moves it forward. False if that would take it past 40 years.
    bool skip(std::int64_t ms) {
        const std::lock_guard lock{mutex_};
        if (ms > max_ms - now_ms()) return false;
        settle(ms * per_ms);
        return true;
    }

private:
    static constexpr std::int64_t per_ms = 1'000'000;
    /// With the longest delay on top, twice this many nanoseconds still fit.
    static constexpr std::int64_t max_ms = std::int64_t{40} * 365 * 24 * 3600 * 1000;
    static bool is_frozen(std::int64_t state) { return state % 2 != 0; }

    std::int64_t nanoseconds_at(std::int64_t steady) const {
        const std::int64_t state = state_.load();
        return is_frozen(state) ? state >> 1 : steady - (state >> 1);
    }

    /// Makes the state what the flags say, `ahead` of what it shows now.
    void settle(std::int64_t ahead = 0) {
        const std::int64_t steady = steady_nanoseconds();
        const std::int64_t time = nanoseconds_at(steady) + ahead;
        state_ = running_ && !paused_ ? (steady - time) * 2 : (time * 2) + 1;
    }

    const bool virtual_;
    std::mutex mutex_;
    /// Whether it runs but for a pause.
    bool running_ = false;
    std::atomic<bool> paused_{false};
    /// Twice the frozen time plus one, or twice the offset from steady time: one word, so that a
    /// reader never sees half of a change.
    std::atomic<std::int64_t> state_{1};
};

}  // namespace strake::kernel
