// The client's side of the admin protocol.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "exchange.hpp"
#include "link.hpp"

namespace strake::ctl {

/// Without a timeout of the operator's: how long a server may take to show that it is alive, and
/// how long a command may take, unless it is a task that is under way.
inline constexpr std::chrono::milliseconds usual_greeting_limit{3000};
inline constexpr std::chrono::milliseconds usual_timeout{30'000};

class Connection {
public:
    using Timeout = std::optional<std::chrono::milliseconds>;

    /// Throws Unreachable, or refuses with `wrong_key`.
    Connection(Target target, Timeout timeout, const Attendant& attendant = {});
    Connection(const std::string& data_folder, Timeout timeout)
        : Connection(Target{data_folder}, timeout) {}

    /// Nothing is sent to a server that has not just answered, and what is sent cannot begin
    /// after the timeout. Throws the server's Refusal, or Unreachable, after which the connection
    /// is of no more use.
    Value call(std::string_view operation, View args, const Attendant& attendant = {});

    void set_timeout(Timeout timeout) { timeout_ = timeout; }

private:
    /// The result of `hello`.
    Value greet(const Attendant& attendant);
    Link::News await_news(std::chrono::steady_clock::time_point since, const Attendant& attendant);

    Target target_;
    Timeout timeout_;
    Link link_;
};

}  // namespace strake::ctl
