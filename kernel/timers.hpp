// Jobs that wait for a game time.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <mutex>

#include "job.hpp"

namespace strake::kernel {

struct TimerKey {
    std::int64_t due;
    /// A keyed job's subject and the hash of its key; for any other, 0 and a serial number.
    Id subject = 0;
    std::uint64_t tag = 0;
    auto operator<=>(const TimerKey&) const = default;
};

/// Thread-safe.
class Timers {
public:
    static constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();

    Timers();
    Timers(const Timers&) = delete;
    Timers& operator=(const Timers&) = delete;
    ~Timers();

    /// Keeps an earlier job of the same key. Returns whether `next_due` has become earlier.
    bool add(TimerKey key, JobPtr job);
    void remove(const TimerKey& key);
    /// Hands due jobs to `run` in order, before any other thread can take later ones.
    void take_due(std::int64_t now, std::size_t limit, const std::function<void(JobPtr)>& run);
    /// Nothing is due until this is called, so that no timer fires in a half-loaded world.
    void enable();

    std::int64_t next_due() const { return next_due_.load(); }
    std::size_t size() const;

private:
    struct Queue;

    void update();

    /// On a line of its own, since every worker reads it before every job.
    alignas(64) std::atomic<std::int64_t> next_due_{never};
    alignas(64) mutable std::mutex mutex_;
    std::unique_ptr<Queue> jobs_;
    std::uint64_t serial_ = 0;
    bool enabled_ = false;
};

}  // namespace strake::kernel
