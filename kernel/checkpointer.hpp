// Stores the lazy values that have changed, a few entities at a time.
#pragma once

#include <cstddef>
#include <memory>
#include <unordered_map>
#include <vector>

#include "core.hpp"

namespace strake::kernel {

/// A round that came all at once would keep every client waiting, and rounds that came faster than
/// the workers take them would pile up. For one thread.
class Checkpointer {
public:
    explicit Checkpointer(Core& core);

    /// How often to call `tick`.
    Config::Millis interval() const { return interval_; }
    /// Starts a round if one is due, or goes on with it, unless the last batch is still queued.
    void tick();
    /// Lists what is ahead of the disk, and queues the first batch.
    void start_round();

private:
    void queue_batch();
    /// The result expires when the job has ended.
    std::weak_ptr<void> submit(JobPtr job);

    Core& core_;
    const Config::Millis interval_;
    const std::size_t ticks_per_round_;
    std::size_t ticks_ = 0;
    std::vector<Id> left_;
    std::size_t batch_size_ = 0;
    /// Of an empty job behind the last batch. It needs no lock, so a stuck job delays only the
    /// checkpoints under its own.
    std::weak_ptr<void> batch_;
    /// By entity, so that a round adds no job to one that still waits for its lock.
    std::unordered_map<Id, std::weak_ptr<void>> queued_;
};

}  // namespace strake::kernel
