// Jobs that are ready to run, by priority.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <mutex>
#include <thread>

#include "job.hpp"

namespace strake::kernel {

/// Thread-safe.
class alignas(64) RunQueue {
public:
    /// Returns the new size.
    std::size_t push(JobPtr job) {
        // A job that has been granted locks keeps others waiting, so it goes before all.
        const std::size_t list = job->claims.empty() ? job->priority + 1U : 0;
        const std::lock_guard guard{spin_};
        lists_.at(list).push(std::move(job));
        size_.store(size() + 1, std::memory_order_relaxed);
        return size();
    }

    /// Null if it is empty. Of 16 turns, high priority has 12, normal 3 and low 1, and a turn that
    /// its owner cannot use goes to the highest that can: nobody starves.
    JobPtr pop() {
        const std::lock_guard guard{spin_};
        if (size() == 0) return nullptr;
        size_.store(size() - 1, std::memory_order_relaxed);
        if (!lists_[0].empty()) return lists_[0].pop();
        ++turn_;
        if (turn_ % 16 == 0 && !lists_[3].empty()) return lists_[3].pop();
        if (turn_ % 4 == 0 && !lists_[2].empty()) return lists_[2].pop();
        if (!lists_[1].empty()) return lists_[1].pop();
        return lists_[2].empty() ? lists_[3].pop() : lists_[2].pop();
    }

    /// Perhaps out of date.
    std::size_t size() const { return size_.load(std::memory_order_relaxed); }

    /// Ordered against `push`, which a worker that is about to sleep relies on.
    bool is_empty() {
        const std::lock_guard guard{spin_};
        return size() == 0;
    }

private:
    /// Held for a few instructions, twice a job: half the atomic operations of a mutex.
    class Spin {
    public:
        void lock() {
            while (held_.exchange(true, std::memory_order_acquire)) std::this_thread::yield();
        }
        void unlock() { held_.store(false, std::memory_order_release); }

    private:
        std::atomic<bool> held_{false};
    };

    Spin spin_;
    std::uint8_t turn_ = 0;
    std::atomic<std::size_t> size_{0};
    std::array<JobList, 4> lists_;
};

}  // namespace strake::kernel
