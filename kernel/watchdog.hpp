// Notices jobs that run for too long.
#pragma once

#include <string_view>
#include <vector>

#include "core.hpp"

namespace strake::kernel {

/// First it names the job in the log. At the deadline it aborts the job, which takes effect at the
/// job's next call to the kernel. If the job is stuck for good, it ends the process.
class Watchdog {
public:
    explicit Watchdog(Core& core) : core_(core), reported_(core.config.workers) {}

    /// Call it often, from one thread. A long gap means that the whole process stood still, as at a
    /// debugger's breakpoint, and running jobs are then timed afresh.
    void look(std::int64_t now = steady_nanoseconds());
    /// From now on it also ends the process if a task or a module's step keeps it from stopping.
    void expect_stop();

private:
    Core& core_;
    /// By worker: the start of the job that was last named.
    std::vector<std::int64_t> reported_;
    std::int64_t looked_at_ = 0;
    std::int64_t resumed_at_ = 0;
    std::atomic<Steady::time_point> stop_deadline_{Steady::time_point::max()};
};

/// Flushes the journal and ends the process without waiting for any thread.
[[noreturn]] void abandon_process(Core& core, std::string_view why);

}  // namespace strake::kernel
