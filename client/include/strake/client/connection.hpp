// The secure channel to a server: messages in and out, without blocking.
#pragma once

#include <optional>
#include <string>

#include <strake/endpoint.hpp>

namespace strake::client {

struct Failure {
    std::string code;
    std::string message;
};

/// Nothing here throws for what the server or the network does; the connection fails instead.
class Connection {
public:
    explicit Connection(const wire::Endpoint& server);

    /// The one in use, which after a fall-back is not the one asked for.
    wire::Transport transport() const { return wire::Transport::tcp; }
    /// Readable whenever `receive` has work, timers included. -1 once it has failed.
    int descriptor() const { return socket_.get(); }
    bool has_output() const;
    /// The first cause.
    const std::optional<Failure>& failure() const { return failure_; }
    /// Closes the socket. To the server that is a drop.
    void fail(Failure cause);
    /// Sends what is queued, tells the server that this is for good, and fails with `quit`.
    void quit();

    /// Queues a message for `flush`. It may be called before the handshake is done.
    void send(wire::Tag tag, std::initializer_list<View> items);
    void flush();
    /// Reads once. Call `next` until it is empty before reading again.
    void receive();
    /// Valid until the next `receive` or `next`.
    std::optional<View> next();

private:
    bool finish_handshake();
    void lose(const Refusal& cause);

    std::string server_;
    Descriptor socket_;
    std::optional<noise::Handshake> handshake_;
    wire::Stream stream_;
    Arena arena_;
    std::optional<Failure> failure_;
};

}  // namespace strake::client
