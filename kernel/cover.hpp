// The locks that one running job holds.
#pragma once

#include <span>
#include <unordered_set>
#include <vector>

#include "job.hpp"
#include "registry.hpp"

namespace strake::kernel {

struct Core;
struct Worker;

/// It only ever tries a lock. After a conflict the job must be rolled back and given to `retry`.
class Cover {
public:
    Cover(Core& core, Worker& worker);

    /// Takes over what the job was granted, and tries for the rest of its cover. A job that runs
    /// `alone` needs no locks.
    void begin(Job& job, bool alone);

    /// The entity with its lock held. Null if there is none, or after a conflict.
    Record* find(Id id, Mode mode) {
        Record* record = find_recent(id, mode);
        return record != nullptr ? record : find_slowly(id, mode);
    }
    /// Null unless it is the one that was found last. Never one of the kernel's hidden entities.
    Record* find_recent(Id id, Mode mode) const {
        return id == last_id_ && mode <= last_mode_ ? last_ : nullptr;
    }
    /// Likewise, but null unless the lock is held already.
    Record* find_held(Id id, Mode mode) const;

    /// Tries the lock that is part of `owner`. False after a conflict.
    bool take(Record& owner, Mode mode);
    /// Adds to what a retry will wait for.
    void want(Id id, Mode mode) { wanted_.push_back({id, mode}); }
    bool conflicted() const { return conflicted_; }
    /// The owners whose locks it holds exclusively.
    std::span<Record* const> exclusive() const { return exclusive_; }

    /// Gives the job the wider cover. Call before `release`.
    void widen(Job& job) const;
    void release();
    /// Parks the job until its whole cover is free, or after too many tries has it run alone.
    void retry(JobPtr job, bool counts_as_try);

private:
    /// Up to this many shared locks are searched in the list.
    static constexpr std::size_t few = 8;

    /// A `guess` at its record saves the look-up if it is right.
    Record* find_slowly(Id id, Mode mode, Record* guess = nullptr);
    bool holds(const Record& owner, Mode mode) const;
    void note(Record& owner, Mode mode);
    void queue(JobList& granted);

    Core& core_;
    Worker& worker_;

    const std::uint32_t tag_;
    bool alone_ = false;
    bool conflicted_ = false;
    WorkerVector<Record*> exclusive_;
    /// Includes locks that have since been upgraded.
    WorkerVector<Record*> shared_;
    std::unordered_set<const Record*> many_shared_;
    WorkerVector<Wanted> wanted_;

    Id last_id_ = 0;
    Mode last_mode_ = Mode::exclusive;
    Record* last_ = nullptr;
};

}  // namespace strake::kernel
