#include "scheduler.hpp"

#include <algorithm>

#include <strake/failure.hpp>

#include "crash.hpp"

namespace strake::kernel {
namespace {

using namespace std::chrono_literals;

/// The most jobs taken at once from the inbox, the timers or another worker.
constexpr std::size_t max_batch = 32;
constexpr std::uint64_t turns_between_looks = 256;
/// How long the world is held up for a job to run alone, before it must try with locks again.
constexpr auto max_lone_wait = 250ms;

void move_jobs(RunQueue& from, RunQueue& to, std::size_t count) {
    for (count = std::min(count, max_batch); count > 0; --count) {
        JobPtr job = from.pop();
        if (!job) return;
        to.push(std::move(job));
    }
}

}  // namespace

Scheduler::Scheduler(Clock& clock, std::size_t workers, Run run)
    : clock_(clock), run_(std::move(run)), workers_(workers) {
    for (std::size_t i = 0; i < workers; ++i) {
        workers_[i].index = i;
        workers_[i].turns_seen.resize(workers);
    }
}

Scheduler::~Scheduler() {
    while (!stop(1h)) {
    }
}

void Scheduler::start() {
    for (Worker& worker : workers_) threads_.emplace_back([this, &worker] { work(worker); });
}

bool Scheduler::stop(std::chrono::milliseconds deadline) {
    std::unique_lock lock{mutex_};
    set_closed(stopping, true);
    // Dropped jobs reply as they go, which must not happen under a mutex, or wait for a stuck job.
    lock.unlock();
    drop_ready_jobs();
    lock.lock();
    if (!worker_left_.wait_for(lock, deadline, [&] { return active_ == 0; })) return false;
    const JobList lone_jobs = std::move(lone_jobs_);
    const auto held = std::exchange(held_, {});
    lock.unlock();
    for (std::thread& thread : std::exchange(threads_, {})) thread.join();
    std::unique_lock lanes_lock{lanes_mutex_};
    const auto lanes = std::exchange(lanes_, {});
    lanes_lock.unlock();
    drop_ready_jobs();
    return true;
}

void Scheduler::drop_ready_jobs() {
    for (Worker& worker : workers_) {
        while (worker.queue.pop()) {
        }
    }
    while (inbox_.pop()) {
    }
}

void Scheduler::work(Worker& worker) {
    const CrashStack crash_stack;
    this_thread_activity() = &worker.activity;
    std::unique_lock lock{mutex_};
    while ((closed_ & stopping) == 0) {
        if (closed_ == lone && active_ == 0) {
            run_lone_job(worker, lock);
        } else if (closed_ == lone && Steady::now() >= lone_deadline_) {
            give_up_lone_jobs();
        } else if (closed_ == 0 && has_work()) {
            ++active_;
            lock.unlock();
            worker.now = worker.stopwatch.now();
            while (closed_.load(std::memory_order_relaxed) == 0) {
                JobPtr job = next(worker);
                if (!job) break;
                run_(worker, std::move(job), false);
            }
            lock.lock();
            leave();
        } else {
            sleep(lock);
        }
    }
}

void Scheduler::sleep(std::unique_lock<std::mutex>& lock) {
    // Counted before the last look, so that whoever adds work afterwards knows to wake someone.
    ++sleepers_;
    std::optional<Steady::time_point> until;
    const std::int64_t due = timers_.next_due();
    if (closed_ == lone) until = lone_deadline_;
    if (closed_ == 0 && due != Timers::never) until = clock_.when(due);
    if (closed_ != 0 || !has_work()) {
        if (until) {
            work_arrived_.wait_until(lock, *until);
        } else {
            work_arrived_.wait(lock);
        }
    }
    --sleepers_;
}

void Scheduler::leave() {
    if (--active_ == 0) worker_left_.notify_all();
}

void Scheduler::set_closed(Closed reason, bool on) {
    closed_ = on ? closed_ | reason : closed_ & ~unsigned{reason};
    if (!on || reason == stopping || reason == lone) work_arrived_.notify_all();
}

bool Scheduler::has_work() {
    return !inbox_.is_empty() || timers_.next_due() <= clock_.now_ms() ||
           std::ranges::any_of(workers_, [](Worker& worker) { return !worker.queue.is_empty(); });
}

JobPtr Scheduler::next(Worker& worker) {
    const std::uint64_t turn = worker.turns.load(std::memory_order_relaxed) + 1;
    worker.turns.store(turn, std::memory_order_relaxed);
    if (turn % turns_between_looks == 0) relieve_stuck_peers(worker);

    bool gained = false;
    const std::int64_t due = timers_.next_due();
    // The stopwatch may be a little off either way, so the clock has the last word.
    if (due != Timers::never && due <= clock_.ms_at(worker.now + Stopwatch::max_span_ns)) {
        const std::int64_t now = clock_.now_ms();
        gained = due <= now;
        if (gained) {
            timers_.take_due(now, max_batch, [&](JobPtr job) {
                if (job->lane == 0 || enter_lane(job)) worker.queue.push(std::move(job));
            });
        }
    }
    if (const std::size_t waiting = inbox_.size(); waiting > 0) {
        move_jobs(inbox_, worker.queue, waiting);
        gained = true;
    }
    if (JobPtr job = worker.queue.pop()) {
        if (gained && worker.queue.size() > 0) wake_one();
        return job;
    }
    for (Worker& peer : workers_) {
        move_jobs(peer.queue, worker.queue, (peer.queue.size() + 1) / 2);
        if (JobPtr job = worker.queue.pop()) {
            if (worker.queue.size() > 0) wake_one();
            return job;
        }
    }
    return nullptr;
}

/// A busy worker never steals, so without this the queue behind a stuck job would wait for ever.
void Scheduler::relieve_stuck_peers(Worker& worker) {
    for (Worker& peer : workers_) {
        const std::uint64_t turns = peer.turns.load(std::memory_order_relaxed);
        if (std::exchange(worker.turns_seen[peer.index], turns) == turns) {
            move_jobs(peer.queue, worker.queue, peer.queue.size());
        }
    }
}

void Scheduler::wake_one() {
    if (sleepers_ == 0) return;
    // A sleeper that has been counted has now begun to wait. The mutex is free again before it
    // wakes, or it might take this thread's core only to wait for that.
    {
        const std::lock_guard lock{mutex_};
    }
    work_arrived_.notify_one();
}

void Scheduler::requeue(JobPtr job, Worker* from) {
    if (from != nullptr) {
        // It is about to take one itself.
        if (from->queue.push(std::move(job)) > 1) wake_one();
        return;
    }
    inbox_.push(std::move(job));
    if (bursting_ != std::this_thread::get_id()) wake_one();
    if ((closed_ & stopping) == 0) return;
    while (inbox_.pop()) {
    }
}

bool Scheduler::enter_lane(JobPtr& job) {
    const std::lock_guard lock{lanes_mutex_};
    if ((closed_ & stopping) != 0) return true;
    const auto [lane, first] = lanes_.try_emplace(job->lane);
    if (!first) lane->second.push(std::move(job));
    return first;
}

void Scheduler::leave_lane(std::uint64_t lane, Worker* from) {
    std::unique_lock lock{lanes_mutex_};
    JobPtr job = lanes_[lane].pop();
    if (!job) lanes_.erase(lane);
    lock.unlock();
    if (job) requeue(std::move(job), from);
}

void Scheduler::run_alone(JobPtr job) {
    const std::lock_guard lock{mutex_};
    if (lone_jobs_.empty()) lone_deadline_ = Steady::now() + max_lone_wait;
    lone_jobs_.push(std::move(job));
    set_closed(lone, true);
}

void Scheduler::run_lone_job(Worker& worker, std::unique_lock<std::mutex>& lock) {
    JobPtr job = lone_jobs_.pop();
    ++active_;
    // Nobody may give up, and so open the gate, while this job runs without locks.
    lone_deadline_ = Steady::now() + 24h;
    lock.unlock();
    worker.now = worker.stopwatch.now();
    run_(worker, std::move(job), true);
    lock.lock();
    leave();
    set_closed(lone, !lone_jobs_.empty());
}

/// A stuck job would otherwise stop the whole world for as long as another wants to run alone.
void Scheduler::give_up_lone_jobs() {
    while (JobPtr job = lone_jobs_.pop()) {
        job->tries = 0;
        inbox_.push(std::move(job));
    }
    set_closed(lone, false);
}

void Scheduler::submit_at(const TimerKey& key, JobPtr job) {
    if (timers_.add(key, std::move(job)) && sleepers_ > 0) clock_changed();
}

void Scheduler::clock_changed() {
    const std::lock_guard lock{mutex_};
    work_arrived_.notify_all();
}

bool Scheduler::hold(const Symbol& handler, JobPtr job) {
    const std::lock_guard lock{mutex_};
    auto& jobs = held_[handler.text];
    jobs.push_back(std::move(job));
    return jobs.size() == 1;
}

void Scheduler::release_held() {
    std::unique_lock lock{mutex_};
    auto all = std::exchange(held_, {});
    lock.unlock();
    for (auto& [handler, jobs] : all) {
        for (JobPtr& job : jobs) requeue(std::move(job), nullptr);
    }
}

std::map<std::string, std::size_t> Scheduler::held() const {
    const std::lock_guard lock{mutex_};
    std::map<std::string, std::size_t> counts;
    for (const auto& [handler, jobs] : held_) counts[handler] = jobs.size();
    return counts;
}

std::chrono::nanoseconds Scheduler::quiesce(std::chrono::milliseconds deadline,
                                            const std::function<void()>& body) {
    const std::lock_guard one_at_a_time{quiesce_mutex_};
    std::unique_lock lock{mutex_};
    const auto began = Steady::now();
    set_closed(paused, true);
    const bool was_running = clock_.freeze();
    const auto resume = [&] {
        if (!lock) lock.lock();
        if (was_running) clock_.run();
        // Read first: a woken worker may take this thread's core before it reads the time.
        const auto pause = Steady::now() - began;
        set_closed(paused, false);
        return pause;
    };
    try {
        if (!worker_left_.wait_for(lock, deadline, [&] { return active_ == 0; })) {
            refuse("busy", "the world did not come to rest in ", deadline.count(),
                   " ms: ", running(), " is still running");
        }
        lock.unlock();
        body();
    } catch (...) {
        resume();
        throw;
    }
    return resume();
}

void Scheduler::press(bool full) {
    const std::lock_guard lock{mutex_};
    pressure_ += full ? 1 : -1;
    set_closed(stalled, heeds_pressure_ && pressure_ > 0);
}

void Scheduler::ignore_pressure() {
    const std::lock_guard lock{mutex_};
    heeds_pressure_ = false;
    set_closed(stalled, false);
}

std::size_t Scheduler::ready() const {
    std::size_t count = inbox_.size();
    for (const Worker& worker : workers_) count += worker.queue.size();
    return count;
}

std::string Scheduler::running() const {
    std::vector<std::string> names;
    for (const Worker& worker : workers_) {
        if (worker.activity.since != 0) names.push_back(worker.activity.describe());
    }
    return names.empty() ? "a job" : join(names, " and ");
}

void Scheduler::settle() {
    std::unique_lock lock{mutex_};
    worker_left_.wait(lock, [&] { return active_ == 0 && lone_jobs_.empty() && !has_work(); });
}

void Scheduler::set_manual(bool on) {
    std::unique_lock lock{mutex_};
    set_closed(manual, on);
    worker_left_.wait(lock, [&] { return !on || active_ == 0; });
}

bool Scheduler::step(Worker& worker) {
    std::unique_lock lock{mutex_};
    if (closed_ == (manual | lone) && active_ == 0) {
        run_lone_job(worker, lock);
        return true;
    }
    if (closed_ != manual) return false;
    ++active_;
    lock.unlock();
    worker.now = worker.stopwatch.now();
    JobPtr job = next(worker);
    const bool found = job != nullptr;
    if (found) run_(worker, std::move(job), false);
    lock.lock();
    leave();
    return found;
}

}  // namespace strake::kernel
