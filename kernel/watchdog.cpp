#include "watchdog.hpp"

#include <algorithm>
#include <cstdlib>

namespace strake::kernel {

void Watchdog::expect_stop() {
    stop_deadline_ = Steady::now() + core_.config.job_exit + core_.config.flush_deadline;
}

void Watchdog::look(std::int64_t now) {
    constexpr std::chrono::nanoseconds longest_gap = std::chrono::milliseconds{700};
    if (now - std::exchange(looked_at_, now) > longest_gap.count()) resumed_at_ = now;
    const Config& config = core_.config;
    if (Steady::now() > stop_deadline_.load()) {
        abandon_process(core_, "shutdown does not end; tasks: " + to_json(core_.tasks.list()));
    }
    for (Worker& worker : core_.scheduler.workers()) {
        const std::int64_t since = worker.activity.since;
        if (since == 0) continue;
        const auto age = std::chrono::duration_cast<Config::Millis>(
            std::chrono::nanoseconds{now - std::max(since, resumed_at_)});
        const auto report = [&] {
            return cat(worker.activity.describe(), " has been running for ", age.count(), " ms");
        };
        if (age >= config.job_warning && std::exchange(reported_[worker.index], since) != since) {
            core_.log.warn(report());
            core_.announce("jobs.stuck", Value::map({{"job", worker.activity.describe()}}));
        }
        if (age >= config.job_warning) {
            JobList granted;
            core_.parking.isolate(worker.tag(), granted);
            while (!granted.empty()) core_.scheduler.requeue(granted.pop(), nullptr);
        }
        if (age >= config.job_deadline) worker.activity.overdue = since;
        if (age >= config.job_exit) abandon_process(core_, report());
    }
}

void abandon_process(Core& core, std::string_view why) {
    const bool flushed = core.journal.flush(core.config.flush_deadline);
    Log::last_words({why, "; the server exits, and ",
                     flushed ? "the journal is on disk" : "unacknowledged commits are lost"});
    std::_Exit(1);
}

}  // namespace strake::kernel
