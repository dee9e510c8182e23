// Work that comes from outside the world: from the console or from a module's threads.
#pragma once

#include <functional>
#include <string>

#include "core.hpp"

namespace strake::kernel {

struct Request {
    std::string_view operation;
    Job::Args args;
    Id subject = 0;
    std::uint64_t lane = 0;
    std::uint32_t caller = 0;
    /// If set, how whoever waits for it follows, cancels and withdraws it.
    std::shared_ptr<TaskState> state{};
};

/// Queues the task of that name if there is one, else a job. `reply` may be empty.
void submit(Core& core, const Request& request, Reply reply);

/// Has `send` submit a request with the reply that it is given, and waits for the outcome and the
/// disk. Throws a failure as Refusal or Fault.
Value await_reply(Core& core, const std::function<void(Reply)>& send);

/// What the caller is told of a failure: only admins learn what a fault was.
std::pair<std::string_view, std::string_view> error_for(std::uint32_t caller,
                                                        const Outcome& outcome);

}  // namespace strake::kernel
