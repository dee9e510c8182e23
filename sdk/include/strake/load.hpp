// Whether the server keeps up with its work. docs/overload.md says what follows when it does not.
#pragma once

#include <tuple>

#include <strake/declarations.hpp>

namespace strake {

struct Load {
    /// How long jobs have lately waited for a worker or a lock.
    Millis wait{0};
    /// From 1 to `max_slowdown`: work that can wait should be done that many times more rarely.
    /// Systems of low priority do so by themselves.
    double slowdown = 1;
    /// Slowing down has not been enough, so no new work should be taken on.
    bool overloaded = false;

    static constexpr double max_slowdown = 16;
    static constexpr auto fields =
        std::tuple{Field{"wait_ms", &Load::wait}, Field{"slowdown", &Load::slowdown},
                   Field{"overloaded", &Load::overloaded}};
};

/// Takes no lock.
inline constexpr Operation<Load()> current_load{
    "jobs.load", {{}, "Whether the server keeps up with its work", Callers::viewers}};

}  // namespace strake
