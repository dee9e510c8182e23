#include "parking.hpp"

#include <algorithm>

#include "registry.hpp"

namespace strake::kernel {

void Parking::park(JobPtr job, JobList& granted) {
    const std::lock_guard guard{mutex_};
    parked_.insert(job.get());
    for (Claim& claim : job->claims) {
        Lock& lock = claim.owner->lock;
        claim.job = job.get();
        claim.next =
            lock.last_claim_ != nullptr ? std::exchange(lock.last_claim_->next, &claim) : &claim;
        lock.last_claim_ = &claim;
        lock.state_ |= Lock::queued;
    }
    grant_from({job.release()}, granted);
}

void Parking::wake(Lock& lock, JobList& granted) {
    const std::lock_guard guard{mutex_};
    if (lock.last_claim_ != nullptr) grant_from({lock.last_claim_->next->job}, granted);
}

void Parking::leave_queue(const Claim& claim) {
    Lock& lock = claim.owner->lock;
    if (claim.next == &claim) {
        lock.last_claim_ = nullptr;
        lock.state_ &= ~Lock::queued;
        return;
    }
    Claim* before = lock.last_claim_;
    while (before->next != &claim) before = before->next;
    before->next = claim.next;
    if (lock.last_claim_ == &claim) lock.last_claim_ = before;
}

void Parking::isolate(std::uint32_t writer, JobList& granted) {
    const std::lock_guard guard{mutex_};
    std::vector<Job*> candidates;
    for (Job* job : parked_) {
        const auto is_stuck = [&](const Claim& claim) {
            return claim.owner->lock.writer() == writer;
        };
        const auto kept = std::ranges::find_if(job->claims, is_stuck);
        if (kept == job->claims.end()) continue;
        candidates.push_back(job);
        job->claims.remove_if([&](const Claim& claim) {
            if (&claim == &*kept) return false;
            candidates.push_back(claim.next->job);
            leave_queue(claim);
            return true;
        });
    }
    grant_from(std::move(candidates), granted);
}

void Parking::grant_from(std::vector<Job*> candidates, JobList& granted) {
    // While a lock is queued nobody else can take it, so what is free here stays free.
    const auto is_turn = [](const Claim& claim) {
        const Lock& lock = claim.owner->lock;
        const std::uint32_t in_the_way =
            claim.mode == Mode::exclusive ? ~Lock::queued : Lock::written;
        return lock.last_claim_->next == &claim && (lock.state_ & in_the_way) == 0;
    };
    while (!candidates.empty()) {
        Job* job = candidates.back();
        candidates.pop_back();
        if (!parked_.contains(job) || !std::ranges::all_of(job->claims, is_turn)) continue;
        for (const Claim& claim : job->claims) {
            claim.owner->lock.state_ += Lock::weight(claim.mode);
            if (claim.mode == Mode::shared) candidates.push_back(claim.next->job);
            leave_queue(claim);
        }
        parked_.erase(job);
        granted.push(JobPtr{job});
    }
}

std::size_t Parking::size() const {
    const std::lock_guard guard{mutex_};
    return parked_.size();
}

JobList Parking::clear() {
    const std::lock_guard guard{mutex_};
    JobList all;
    for (Job* job : std::exchange(parked_, {})) {
        for (const Claim& claim : job->claims) {
            claim.owner->lock.last_claim_ = nullptr;
            claim.owner->lock.state_ &= ~Lock::queued;
        }
        all.push(JobPtr{job});
    }
    return all;
}

}  // namespace strake::kernel
