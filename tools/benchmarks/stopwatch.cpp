// Times calls of an operation from native code, for the `script-call` report.
#include <chrono>

#include <strake/module.hpp>

namespace {
using namespace strake;

constexpr std::int64_t calls_a_job = 100;

/// Returns nanoseconds a call. The operation takes an entity.
double time_calls(Task& task, std::string_view operation, std::int64_t jobs) {
    const Operation<void(Entity)> timed{operation};
    std::chrono::nanoseconds total{0};
    for (std::int64_t i = 0; i < jobs; ++i) {
        total += task.run([&](Job& job) {
            const auto start = std::chrono::steady_clock::now();
            for (std::int64_t call = 0; call < calls_a_job; ++call) job.call(timed, job.world());
            return std::chrono::steady_clock::now() - start;
        });
    }
    return static_cast<double>(total.count()) / static_cast<double>(jobs * calls_a_job);
}

}  // namespace

STRAKE_MODULE(stopwatch, module) {
    module.provide("stopwatch.time", time_calls, {{"operation", "jobs"}, "Time an operation"});
    module.provide("stopwatch.nothing", [](Job&, Entity) {}, {{"entity"}, "Do nothing"});
}
