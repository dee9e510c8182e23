// The client's side of the admin protocol.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <strake/failure.hpp>
#include <strake/value.hpp>

namespace strake::ctl {

/// There was no answer, as opposed to a refusal from the server.
class Unreachable : public Refusal {
public:
    using Refusal::Refusal;
};

/// One connection to a local server. It never reconnects and holds nothing back for later, so a
/// request either reaches the server that it was meant for at once, or no server at all.
class Connection {
public:
    /// `timeout` limits the wait for each reply. Throws Unreachable.
    Connection(const std::string& data_folder, std::optional<std::chrono::milliseconds> timeout);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection();

    /// Throws the server's Refusal, or Unreachable, after which the connection is of no more use.
    Value call(std::string_view operation, View args);

private:
    class Socket;
    std::unique_ptr<Socket> socket_;
    std::optional<std::chrono::milliseconds> timeout_;
};

}  // namespace strake::ctl
