#include "timers.hpp"

#include <absl/container/btree_map.h>

#include "registry.hpp"

namespace strake::kernel {

/// A large world has very many, and a tree of single nodes would miss the cache at each level.
struct Timers::Queue : absl::btree_map<TimerKey, JobPtr> {};

Timers::Timers() : jobs_(std::make_unique<Queue>()) {}

Timers::~Timers() = default;

bool Timers::add(TimerKey key, JobPtr job) {
    const std::lock_guard lock{mutex_};
    if (key.subject == 0) key.tag = ++serial_;
    jobs_->try_emplace(key, std::move(job));
    if (!enabled_ || key.due >= next_due()) return false;
    next_due_ = key.due;
    return true;
}

void Timers::remove(const TimerKey& key) {
    const std::lock_guard lock{mutex_};
    // That of a timer that has fired, as most have.
    if (enabled_ && key.due < next_due()) return;
    jobs_->erase(key);
    update();
}

void Timers::take_due(std::int64_t now, std::size_t limit, const std::function<void(JobPtr)>& run) {
    const std::lock_guard lock{mutex_};
    if (!enabled_) return;
    // What has waited has left the cache. Fetching side by side costs one miss for the batch.
    auto end = jobs_->begin();
    for (; limit > 0 && end != jobs_->end() && end->first.due <= now; --limit, ++end) {
        prefetch(end->second.get());
    }
    for (auto due = jobs_->begin(); due != end; ++due) {
        if (const Record* subject = due->second->last_seen) prefetch(subject);
        run(std::move(due->second));
    }
    jobs_->erase(jobs_->begin(), end);
    update();
}

void Timers::enable() {
    const std::lock_guard lock{mutex_};
    enabled_ = true;
    update();
}

std::size_t Timers::size() const {
    const std::lock_guard lock{mutex_};
    return jobs_->size();
}

void Timers::update() {
    const std::int64_t due = jobs_->empty() || !enabled_ ? never : jobs_->begin()->first.due;
    if (due != next_due()) next_due_ = due;
}

}  // namespace strake::kernel
