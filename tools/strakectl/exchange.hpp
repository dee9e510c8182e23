// One request, from sending it to its reply or to a truthful account of why there is none.
#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "link.hpp"

namespace strake::ctl {

inline constexpr std::chrono::milliseconds poll_interval{100};

/// The last three are the server's words. `sent` means that it has not said yet.
enum class Stage { connecting, sent, waiting, running, storing };

struct Progress {
    Stage stage = Stage::sent;
    /// From 0 to 1.
    double done = 0;
    std::chrono::steady_clock::duration elapsed{};
    bool cancelling = false;
    /// The server has stopped answering questions about the request.
    bool silent = false;
};

/// `leave` is `cancel` without waiting to hear how it ended.
enum class Wish { wait, cancel, leave };

/// Whoever watches a request, and may change their mind.
struct Attendant {
    /// Readable when `wish` may have changed.
    int descriptor = -1;
    std::function<Wish()> wish = [] { return Wish::wait; };
    std::function<void(const Progress&)> report = [](const Progress&) {};
    /// Set if the request is known to be a single job, which cannot commit after its timeout.
    bool is_job = false;
};

struct Patience {
    /// When the request expires.
    std::chrono::milliseconds timeout;
    /// Whether a task that is under way then is cancelled, or waited for.
    bool ends_tasks;
};

/// Returns the reply. Throws Unreachable with `outcome_unknown`.
Value exchange(Link& link, Value request, Patience patience, const Attendant& attendant);

std::string new_request_id();
bool answers(View reply, std::string_view id);
/// Throws the reply's error as a Refusal.
Value result_of(View reply);

}  // namespace strake::ctl
