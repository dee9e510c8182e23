// The worker pool: which job runs next, where, and when none may.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <unordered_map>
#include <vector>

#include "activity.hpp"
#include "clock.hpp"
#include "run_queue.hpp"
#include "stopwatch.hpp"
#include "timers.hpp"

namespace strake::kernel {

struct Worker {
    /// What its exclusive locks are marked with.
    std::uint32_t tag() const { return static_cast<std::uint32_t>(index + 1); }
    /// What it posts itself, so that a chain of jobs stays in one core's cache.
    RunQueue queue;
    alignas(64) Activity activity;
    std::size_t index = 0;
    Stopwatch stopwatch;
    /// The stopwatch's time as of the end of its last job.
    std::int64_t now = 0;
    std::atomic<std::uint64_t> turns{0};
    /// In nanoseconds, of the jobs that it has run since the load was last looked at.
    std::atomic<std::int64_t> longest_lock_wait{0};
    /// Each worker's `turns` when this one last looked.
    WorkerVector<std::uint64_t> turns_seen;
};

/// Thread-safe. Where a function takes `from`, it is the calling worker, or null on other threads.
class Scheduler {
public:
    /// Runs one try of a job, and sets the worker's `now`. If `alone`, no other job is running.
    using Run = std::function<void(Worker&, JobPtr, bool alone)>;

    Scheduler(Clock& clock, std::size_t workers, Run run);
    Scheduler(const Scheduler&) = delete;
    Scheduler& operator=(const Scheduler&) = delete;
    ~Scheduler();

    void start();
    /// Lets running jobs finish and drops the rest. False if one is still running at the deadline.
    bool stop(std::chrono::milliseconds deadline);

    /// Queues a new job, behind those of its lane.
    void submit(JobPtr job, Worker* from = nullptr) {
        if (job->lane == 0 || enter_lane(job)) requeue(std::move(job), from);
    }
    /// Between the two, what this thread submits wakes nobody. One thread at a time gains by it.
    void begin_burst() { bursting_ = std::this_thread::get_id(); }
    void end_burst() {
        bursting_ = std::thread::id{};
        if (!inbox_.is_empty()) wake_one();
    }
    /// Queues a job that already has its lane's turn.
    void requeue(JobPtr job, Worker* from);
    /// Call when a job of this lane has ended for good.
    void leave_lane(std::uint64_t lane, Worker* from);
    void run_alone(JobPtr job);

    void submit_at(const TimerKey& key, JobPtr job);
    Timers& timers() { return timers_; }
    /// Call after the clock has been started or set, or timers enabled.
    void clock_changed();

    /// Keeps a job whose handler is absent. Returns whether it is the first for that handler.
    bool hold(const Symbol& handler, JobPtr job);
    /// Queues all held jobs again.
    void release_held();
    std::map<std::string, std::size_t> held() const;

    /// Runs `body` while no job runs and game time stands still, and returns how long the world
    /// was stopped. Refuses with `busy`, naming the job, if one outlasts `deadline`.
    std::chrono::nanoseconds quiesce(std::chrono::milliseconds deadline,
                                     const std::function<void()>& body);

    /// No job starts while more queues have reported themselves full than relieved.
    void press(bool full);
    bool is_stalled() const { return (closed_ & stalled) != 0; }
    /// For shutdown, whose jobs must run whatever is full.
    void ignore_pressure();

    std::size_t ready() const;
    std::deque<Worker>& workers() { return workers_; }
    /// Names what is running now.
    std::string running() const;

    /// For tests. Returns once no job is running or due.
    void settle();
    /// For simulations: while set, jobs run only through `step`.
    void set_manual(bool on);
    /// Runs one try of one job as this worker. False if none can start.
    bool step(Worker& worker);

private:
    /// Reasons for which no job starts.
    enum Closed : std::uint8_t { paused = 1, stalled = 2, lone = 4, stopping = 8, manual = 16 };

    void work(Worker& worker);
    void run_lone_job(Worker& worker, std::unique_lock<std::mutex>& lock);
    void give_up_lone_jobs();
    void sleep(std::unique_lock<std::mutex>& lock);
    void leave();
    void drop_ready_jobs();
    void set_closed(Closed reason, bool on);
    bool has_work();
    JobPtr next(Worker& worker);
    void relieve_stuck_peers(Worker& worker);
    bool enter_lane(JobPtr& job);
    void wake_one();

    Clock& clock_;
    const Run run_;
    std::deque<Worker> workers_;
    /// Changed under `mutex_`; read by every worker before every job.
    alignas(64) std::atomic<unsigned> closed_{0};
    std::atomic<std::size_t> sleepers_{0};
    std::atomic<std::thread::id> bursting_;
    RunQueue inbox_;
    Timers timers_;

    std::mutex quiesce_mutex_;
    mutable std::mutex mutex_;
    std::condition_variable work_arrived_;
    std::condition_variable worker_left_;
    /// Workers that are in a job or may start one.
    std::size_t active_ = 0;
    int pressure_ = 0;
    bool heeds_pressure_ = true;
    JobList lone_jobs_;
    Steady::time_point lone_deadline_;
    std::map<std::string, std::vector<JobPtr>> held_;
    std::vector<std::thread> threads_;

    std::mutex lanes_mutex_;
    /// A lane is present while one of its jobs is under way; the list holds those behind it.
    std::unordered_map<std::uint64_t, JobList> lanes_;
};

}  // namespace strake::kernel
