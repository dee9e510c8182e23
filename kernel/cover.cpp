#include "cover.hpp"

#include <algorithm>

#include "core.hpp"

namespace strake::kernel {
namespace {

constexpr std::uint8_t tries_before_alone = 6;

}  // namespace

Cover::Cover(Core& core, Worker& worker) : core_(core), worker_(worker), tag_(worker.tag()) {}

void Cover::begin(Job& job, bool alone) {
    alone_ = alone;
    conflicted_ = false;
    for (const Claim& claim : job.claims) note(*claim.owner, claim.mode);
    job.claims.clear();
    // Holders may have changed while it waited, so ids are resolved again.
    for (const auto& [entity, mode] : job.cover) find(entity, mode);
    if (job.subject != 0) find_slowly(job.subject, Mode::exclusive, job.last_seen);
}

Record* Cover::find_slowly(Id id, Mode mode, Record* guess) {
    Record* record = guess != nullptr && guess->id == id ? guess : core_.registry.find(id);
    for (; record != nullptr; record = core_.registry.find(id)) {
        Record* owner = record->owner.load(std::memory_order_acquire);
        if (!take(*owner, mode)) {
            want(id, mode);
            return nullptr;
        }
        // Until the lock was held, the entity could move or die and its record be reused.
        if (record->owner.load(std::memory_order_acquire) != owner || record->id != id) continue;
        if (id < Registry::first_id) return record;
        last_id_ = id;
        last_mode_ = mode;
        return last_ = record;
    }
    return nullptr;
}

Record* Cover::find_held(Id id, Mode mode) const {
    Record* record = core_.registry.find(id);
    return record != nullptr && holds(*record->owner, mode) && record->id == id ? record : nullptr;
}

inline bool Cover::holds(const Record& owner, Mode mode) const {
    if (alone_ || owner.lock.writer() == tag_) return true;
    if (mode == Mode::exclusive) return false;
    if (shared_.size() > few) return many_shared_.contains(&owner);
    return std::ranges::find(shared_, &owner) != shared_.end();
}

bool Cover::take(Record& owner, Mode mode) {
    if (holds(owner, mode)) return true;
    if (conflicted_) return false;
    if (core_.interleave) core_.interleave();
    const bool upgrading = mode == Mode::exclusive && holds(owner, Mode::shared);
    conflicted_ = !(upgrading ? owner.lock.try_upgrade() : owner.lock.try_take(mode));
    if (!conflicted_) note(owner, mode);
    return !conflicted_;
}

inline void Cover::note(Record& owner, Mode mode) {
    if (mode == Mode::exclusive) {
        owner.lock.set_writer(tag_);
        exclusive_.push_back(&owner);
        return;
    }
    shared_.push_back(&owner);
    if (shared_.size() == few + 1) many_shared_.insert(shared_.begin(), shared_.end());
    if (shared_.size() > few) many_shared_.insert(&owner);
}

void Cover::widen(Job& job) const {
    for (const Record* owner : exclusive_) job.cover.push_back({owner->id, Mode::exclusive});
    for (const Record* owner : shared_) job.cover.push_back({owner->id, Mode::shared});
    job.cover.insert(job.cover.end(), wanted_.begin(), wanted_.end());
    // The stronger mode of an entity comes first and stays.
    std::sort(job.cover.begin(), job.cover.end(), [](const Wanted& a, const Wanted& b) {
        return std::tie(a.entity, b.mode) < std::tie(b.entity, a.mode);
    });
    const auto repeats = std::ranges::unique(job.cover, {}, &Wanted::entity);
    job.cover.erase(repeats.begin(), repeats.end());
}

void Cover::release() {
    if (core_.interleave) core_.interleave();
    JobList granted;
    for (Record* owner : shared_) {
        const bool upgraded = owner->lock.writer() == tag_;
        if (!upgraded && owner->lock.release(Mode::shared))
            core_.parking.wake(owner->lock, granted);
    }
    for (Record* owner : exclusive_) {
        owner->lock.set_writer(0);
        if (owner->lock.release(Mode::exclusive)) core_.parking.wake(owner->lock, granted);
    }
    if (shared_.size() > few) many_shared_ = {};
    shared_.clear();
    exclusive_.clear();
    wanted_.clear();
    last_id_ = 0;
    last_ = nullptr;
    if (!granted.empty()) queue(granted);
}

void Cover::retry(JobPtr job, bool counts_as_try) {
    if (counts_as_try && ++job->tries >= tries_before_alone) {
        core_.scheduler.run_alone(std::move(job));
        return;
    }
    std::unordered_map<const Record*, Claim*> claimed;
    for (const auto& [entity, mode] : job->cover) {
        const Record* record = core_.registry.find(entity);
        if (record == nullptr) continue;
        Record* owner = record->owner;
        Claim*& claim = claimed[owner];
        if (claim == nullptr) claim = &job->claims.emplace_front(Claim{owner, mode});
        claim->mode = std::max(claim->mode, mode);
    }
    job->parked_at = worker_.now;
    JobList granted;
    core_.parking.park(std::move(job), granted);
    queue(granted);
}

void Cover::queue(JobList& granted) {
    while (!granted.empty()) core_.scheduler.requeue(granted.pop(), &worker_);
}

}  // namespace strake::kernel
