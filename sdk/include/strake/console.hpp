// The console as modules see it. The kernel provides all of this; docs/admin_protocol.md has the
// shapes of the results.
#pragma once

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <strake/task.hpp>

namespace strake::console {

/// Each may do all that those before it may.
enum class Role : std::uint8_t { viewer, moderator, admin };
constexpr std::array<std::string_view, 3> names_of(Role /*any*/) {
    return {"viewer", "moderator", "admin"};
}

/// Runs a console request for a person whom the calling module vouches for, under the permissions,
/// limits and audit of any other. `args` is a map by name, a list by position, or nil. Returns the
/// result once it is on disk, or refuses as the operation did; with `expired` if it could not begin
/// in 30 seconds. `help` lists what the role may use. It keeps its task's thread meanwhile, so it
/// suits reports; `start` suits what may take long.
inline constexpr TaskOperation<Value(std::string, Role, std::string, Value)> run{
    "console.run",
    {{"name", "role", "op", "args"}, "Run a console request for a person", Callers::modules}};

/// Like `run`, but it returns at once, and no thread waits for the request. When that has ended,
/// the task named `then` is started with (`context`, "", the result), or with (`context`, the
/// error's code, its message). Refuses with `unknown_operation` if there is no such task.
inline constexpr TaskOperation<void(std::string, Role, std::string, Value, std::string, Value)>
    start{"console.start",
          {{"name", "role", "op", "args", "then", "context"},
           "Start a console request for a person, and a task when it has ended",
           Callers::modules}};

/// Whose console request this job or task serves: {name, role, from}, or nil. Jobs that it posts
/// serve nobody.
inline constexpr Operation<Value()> asker{
    "console.asker", {{}, "Whose console request this is, if anyone's", Callers::modules}};
inline constexpr TaskOperation<Value()> asker_in_task{asker.name, asker.about};

/// These two take no lock and need no worker. Submitted from a module's own thread, they are
/// answered before `Host::submit` returns, whatever state the world is in.
inline constexpr TaskOperation<Value()> status{
    "status", {{}, "The server's state and gauges", Callers::viewers}};
inline constexpr TaskOperation<Value()> stats{
    "stats", {{}, "Totals of jobs, CPU and lock wait, and what costs most", Callers::viewers}};

/// Whether an operator has stopped the game clock. Jobs still run, so it is for the module that
/// admits players' calls to refuse them. Takes no lock.
inline constexpr Operation<bool()> paused{"world.paused",
                                          {{}, "Whether the world is paused", Callers::modules}};
/// Raised soon after a pause or a resumption, and after the game clock has been moved.
inline constexpr Notice<> clock_changed{
    "world.clock_changed", {{}, "The game clock was paused, resumed or moved forward"}};

/// Whether the value of a parameter, property or key of this name must stay out of every record.
inline bool is_secret(std::string_view name) {
    const auto has = [name](std::string_view word) {
        const auto same = [](unsigned char a, char b) { return std::tolower(a) == b; };
        return !std::ranges::search(name, word, same).empty();
    };
    return has("password") || has("secret") || has("token");
}

}  // namespace strake::console
