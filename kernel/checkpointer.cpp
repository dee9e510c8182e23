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
    std::erase_if(queued_, [](const auto& entry) { return entry.second.expired(); });
    std::erase_if(left_, [&](Id id) { return queued_.contains(id); });
    // Oldest first in every round, so that one entity's turns are evenly apart.
    std::ranges::sort(left_, std::greater{});
    batch_size_ = std::max(least_checkpoint_batch, (left_.size() / ticks_per_round_) + 1);
    queue_batch();
}

void Checkpointer::queue_batch() {
    if (left_.empty()) return;
    for (std::size_t count = std::min(batch_size_, left_.size()); count > 0; --count) {
        queued_[left_.back()] = submit(core_.checkpoint_of(left_.back()));
        left_.pop_back();
    }
    batch_ = submit(std::make_unique<Job>(
        Job::Kind::call, &core_.symbols.intern(LoadMonitor::probe.name), 0, Job::Args{}));
}

std::weak_ptr<void> Checkpointer::submit(JobPtr job) {
    const auto token = std::make_shared<bool>();
    job->reply = [token](const Outcome& /*outcome*/) {};
    core_.scheduler.submit(std::move(job));
    return token;
}

}  // namespace strake::kernel
