// Operations that show what the console sent, or take as long as a test likes.
#include <poll.h>
#include <unistd.h>

#include <strake/cell.hpp>
#include <strake/console.hpp>
#include <strake/module.hpp>

namespace {
using namespace strake;

constexpr int poll_interval_ms = 5;
constexpr Gauge calls{"echo_calls"};
constexpr Property<std::int64_t> tally{"echo.tally", Audience::server, Storage::durable};
constexpr Notice<std::string_view> said{"echo.said", {{"text"}, "Something was said"}};

Value echo(Job& job, std::string_view path, std::optional<Cell> at, std::optional<double> weight) {
    job.add(calls, 1);
    if (weight.value_or(0) < 0) refuse("too_light", "nothing weighs less than nothing");
    Value result = Value::map({{"path", path}});
    if (at) result.set("at", Value::list({at->x, at->y}));
    if (weight) result.set("weight", *weight);
    return result;
}

void await_file(const Host& host, const std::string& path) {
    host.info("awaiting ", path);
    while (::access(path.c_str(), F_OK) != 0) ::poll(nullptr, 0, poll_interval_ms);
}

void linger(Task& task) {
    task.progress(0.5);
    task.host().info("lingering");
    while (!task.cancelled()) ::poll(nullptr, 0, poll_interval_ms);
    task.host().info("lingered");
    refuse("cancelled", "it was stopped halfway");
}

std::int64_t count(Job& job) {
    job.world().set(tally, job.world().get(tally) + 1);
    return job.world().get(tally);
}

Value say(Job& job, std::string_view text, std::optional<bool> fail) {
    if (fail.value_or(false)) refuse("as_asked", text);
    job.host().warn(text);
    job.raise(said, text);
    return Value::list({Value::map({{"name", text}, {text, Value::list({text})}})});
}

}  // namespace

STRAKE_MODULE(echo, module) {
    module.declare(calls);
    module.declare(EntityType{"world"}, tally);
    module.declare(said);
    module.provide("echo.back", echo, {{"path", "at", "weight"}, "Say it again"});
    module.provide("echo.count", count, {.help = "Count, under the world's lock"});
    module.provide("echo.say", say, {{"text", "fail"}, "Log, raise and return a text"});
    module.provide("echo.linger", linger, {.help = "Run until cancelled"});
    module.provide("echo.persist",
                   [](Task& task, const std::string& path) { await_file(task.host(), path); },
                   {{"path"}, "Run until a file exists, cancelled or not"});
    module.provide("echo.hold",
                   [](Job& job, const std::string& path) {
                       count(job);
                       await_file(job.host(), path);
                   },
                   {{"path"}, "Keep the world's lock until a file exists"});
    module.provide("echo.login",
                   [](Job&, std::string_view name, std::string_view password) {
                       return cat(password == "hunter2" ? "welcome, " : "go away, ", name);
                   },
                   {{"name", "password"}, "Check a password"});
    module.provide("echo.measure",
                   [](Job&, std::string_view code) { return cat(code.size(), " bytes"); },
                   {{"code"}, "Count the bytes of some code"});
    if (module.setting("extra", false)) {
        module.provide(
            "echo.promote",
            [](Job&, console::Role rank) { return cat("rank ", static_cast<int>(rank)); },
            {{"rank"}, "Only some versions have this"});
    }
}
