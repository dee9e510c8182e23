#include "checkpointer.hpp"

#include <algorithm>

namespace strake::kernel {
namespace {

constexpr Config::Millis longest_checkpoint_tick{100};
constexpr std::size_t least_checkpoint_batch = 512;

}  // namespace

Checkpointer::Checkpointer(Core& core)
    : core_(core),
      interval_(std::min(core.config.checkpoint, longest_checkpoint_tick)),
      ticks_per_round_(static_cast<std::size_t>(core.config.checkpoint / interval_)) {}

void Checkpointer::tick() {
    ++ticks_;
    if (!batch_.expired()) return;
    if (!left_.empty()) {
        queue_batch();
    } else if (ticks_ >= ticks_per_round_) {
        start_round();
    }
}

void Checkpointer::start_round() {
    if (!core_.journal.is_on() || core_.scheduler.is_stalled()) return;
    ticks_ = 0;
    core_.journal.append_mark();
    left_ = core_.journal.dirty();
    // Oldest first in every round, so that one entity's turns are evenly apart.
    std::ranges::sort(left_, std::greater{});
    batch_size_ = std::max(least_checkpoint_batch, (left_.size() / ticks_per_round_) + 1);
    queue_batch();
}

void Checkpointer::queue_batch() {
    const auto batch = std::make_shared<bool>();
    batch_ = batch;
    for (std::size_t count = std::min(batch_size_, left_.size()); count > 0; --count) {
        auto job = std::make_unique<Job>(Job::Kind::checkpoint, core_.names.checkpoint,
                                         left_.back(), Job::Args{});
        job->reply = [batch](const Outcome& /*outcome*/) {};
        core_.scheduler.submit(std::move(job));
        left_.pop_back();
    }
}

}  // namespace strake::kernel
