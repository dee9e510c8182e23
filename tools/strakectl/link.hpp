// One ZeroMQ connection to a server's admin endpoint.
#pragma once

#include <chrono>
#include <memory>

#include <strake/failure.hpp>
#include <strake/value.hpp>

#include "target.hpp"

namespace strake::ctl {

/// There was no answer, as opposed to a refusal from the server. Unless the code is
/// `outcome_unknown`, the command was not sent.
class Unreachable : public Refusal {
public:
    using Refusal::Refusal;
};

inline constexpr std::string_view outcome_unknown = "outcome_unknown";

/// It never reconnects, so what is sent reaches the server that it was meant for, or none.
class Link {
public:
    enum class News { nothing, connected, reply, closed, key_refused, handshake_failed };

    /// Begins to connect. Throws Unreachable if a local server's socket cannot be used.
    explicit Link(const Target& target);
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;
    ~Link();

    void send(View request);
    /// Returns early, with `nothing`, when `descriptor` is readable; -1 is none.
    News wait(std::chrono::milliseconds limit, int descriptor);
    /// After `wait` has said `reply`.
    Value take_reply();

private:
    struct Sockets;
    std::unique_ptr<Sockets> sockets_;
};

/// Throws Unreachable, with advice.
[[noreturn]] void throw_no_server(const Target& target);

}  // namespace strake::ctl
