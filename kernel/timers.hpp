// Jobs that wait for a game time.
#pragma once

#include <atomic>
#include <cstdint>
#include <limits>
#include <map>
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

    /// Keeps an earlier job of the same key. Returns whether `next_due` has become earlier.
    bool add(TimerKey key, JobPtr job) {
        const std::lock_guard lock{mutex_};
        if (key.subject == 0) key.tag = ++serial_;
        jobs_.try_emplace(key, std::move(job));
        const std::int64_t before = next_due();
        update();
        return next_due() < before;
    }

    void remove(const TimerKey& key) {
        const std::lock_guard lock{mutex_};
        jobs_.erase(key);
        update();
    }

    /// Hands due jobs to `run` in order, before any other thread can take later ones.
    template <class Run>
    void take_due(std::int64_t now, std::size_t limit, Run run) {
        const std::lock_guard lock{mutex_};
        for (; limit > 0 && next_due() <= now; --limit) {
            run(std::move(jobs_.extract(jobs_.begin()).mapped()));
            update();
        }
    }

    /// Nothing is due until this is called, so that no timer fires in a half-loaded world.
    void enable() {
        const std::lock_guard lock{mutex_};
        enabled_ = true;
        update();
    }

    std::int64_t next_due() const { return next_due_.load(); }
    std::size_t size() const {
        const std::lock_guard lock{mutex_};
        return jobs_.size();
    }

private:
    void update() {
        const std::int64_t due = jobs_.empty() || !enabled_ ? never : jobs_.begin()->first.due;
        if (due != next_due()) next_due_ = due;
    }

    /// On a line of its own, since every worker reads it before every job.
    alignas(64) std::atomic<std::int64_t> next_due_{never};
    alignas(64) mutable std::mutex mutex_;
    std::map<TimerKey, JobPtr> jobs_;
    std::uint64_t serial_ = 0;
    bool enabled_ = false;
};

}  // namespace strake::kernel
