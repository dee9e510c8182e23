// Stores the lazy values that have changed, a few entities at a time.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "core.hpp"

namespace strake::kernel {

/// A round that came all at once would keep every player waiting, and rounds that came faster than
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

    Core& core_;
    const Config::Millis interval_;
    const std::size_t ticks_per_round_;
    std::size_t ticks_ = 0;
    std::vector<Id> left_;
    std::size_t batch_size_ = 0;
    /// Each job of the last batch holds it.
    std::weak_ptr<void> batch_;
};

}  // namespace strake::kernel
