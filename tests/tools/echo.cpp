// Operations that show what the console sent.
#include <poll.h>

#include <strake/grid.hpp>
#include <strake/module.hpp>

namespace {
using namespace strake;

constexpr int poll_interval_ms = 5;
constexpr Gauge calls{"echo_calls"};

Value echo(Job& job, std::string_view path, std::optional<Cell> at, std::optional<double> weight) {
    job.add(calls, 1);
    if (weight.value_or(0) < 0) refuse("too_light", "nothing weighs less than nothing");
    Value result = Value::map({{"path", path}});
    if (at) result.set("at", Value::list({at->x, at->y}));
    if (weight) result.set("weight", *weight);
    return result;
}

void linger(Task& task) {
    task.host().info("lingering");
    while (!task.cancelled()) ::poll(nullptr, 0, poll_interval_ms);
}

}  // namespace

STRAKE_MODULE(echo, module) {
    module.declare(calls);
    module.provide("echo.back", echo, {.params = {"path", "at", "weight"}, .help = "Say it again"});
    module.provide("echo.linger", linger, {.help = "Run until cancelled"});
}
