// The secure channel to a server: messages in and out, without blocking.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include <strake/client/failure.hpp>
#include <strake/endpoint.hpp>
#include <strake/internal/tcp.hpp>
#include <strake/internal/wire.hpp>

namespace strake::client {

class Carrier;

/// By itself it falls back from UDP to TCP, resumes over UDP, echoes the server's probes and puts
/// bulk replies together. Nothing here throws for what the server or the network does; the
/// connection fails instead.
class Connection {
public:
    explicit Connection(const wire::Endpoint& server);
    Connection(Connection&&) noexcept;
    Connection& operator=(Connection&&) noexcept;
    ~Connection();

    /// The one in use, which after a fall-back is not the one asked for.
    wire::Transport transport() const { return transport_; }
    /// Readable whenever `receive` has work, timers included. It changes at a fall-back, and is -1
    /// once the connection has failed.
    int descriptor() const;
    /// Whether to wait for the descriptor to be writable, and then flush.
    bool has_output() const;
    /// The server closes a connection that sends a larger message. It says so in its welcome.
    std::size_t max_message_bytes() const { return max_message_bytes_; }
    /// The first cause.
    const std::optional<Failure>& failure() const { return failure_; }
    /// Closes the socket. To the server that is a drop.
    void fail(Failure cause);
    /// Sends what is queued, tells the server that this is for good, and fails with `quit`.
    void quit();

    /// Queues a message for `flush`. It may be called before the handshake is done.
    void send(wire::Tag tag, std::initializer_list<View> items);
    /// Call it every few seconds at least: it also notices a server that has gone silent.
    void flush();
    /// Reads once. Call `next` until it is empty before reading again.
    void receive();
    /// Valid until the next `receive` or `next`.
    std::optional<View> next();

private:
    using Clock = std::chrono::steady_clock;

    void open(const wire::Endpoint& server);
    bool finish_handshake();
    std::optional<View> take_message();
    /// True if the message is the connection's own business.
    bool absorb(View message);
    void check_silence();
    void lose(const Refusal& cause);

    tcp::Address server_;
    wire::Transport transport_;
    std::unique_ptr<Carrier> carrier_;
    /// While a WebSocket's upgrade is awaited: its key, and the frame that follows it.
    std::string upgrade_key_;
    std::string hello_;
    std::optional<noise::Handshake> handshake_;
    wire::Stream stream_;
    /// Only its opened bytes are used.
    wire::Stream bulk_;
    std::int64_t bulk_received_ = 0;
    std::int64_t bulk_confirmed_ = 0;
    Clock::time_point heard_ = Clock::now();
    /// The server's own, once its welcome has come.
    Millis idle_time_{30'000};
    std::size_t max_message_bytes_ = std::size_t{16} << 10U;
    std::unique_ptr<Arena> arena_ = std::make_unique<Arena>();
    std::optional<Failure> failure_;
};

}  // namespace strake::client
