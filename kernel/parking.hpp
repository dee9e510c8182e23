// Where jobs wait for locks, holding none and blocking no worker.
#pragma once

#include <cstddef>
#include <mutex>
#include <unordered_set>

#include "job.hpp"

namespace strake::kernel {

/// A job joins the queues of all its locks in one step, so every queue is in the same order and
/// the oldest job is at the head of all of its own: waiting can form no cycle. Thread-safe.
class Parking {
public:
    /// Waits for `job->claims`, which name no lock twice. If they are free, it is granted at once.
    void park(JobPtr job, JobList& granted);
    /// Call when a release has found jobs parked on `lock`.
    void wake(Lock& lock, JobList& granted);
    /// Jobs that wait for a lock of this writer, which is stuck, leave their other queues, so that
    /// they keep nobody else waiting.
    void isolate(std::uint32_t writer, JobList& granted);
    std::size_t size() const;
    /// For shutdown: empties every queue.
    JobList clear();

private:
    static void leave_queue(const Claim& claim);
    void grant_from(std::vector<Job*> candidates, JobList& granted);

    mutable std::mutex mutex_;
    /// Owned.
    std::unordered_set<Job*> parked_;
};

}  // namespace strake::kernel
