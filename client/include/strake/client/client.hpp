// One player's side of the game: calls, the mirror and the clock. Link strake::client.
//
//     Client client{wire::Endpoint::read("data/demo")};
//     client.call("players.guest", {}, [](const Reply& reply) { ... });
//     while (!client.failure()) pump(std::array{&client}, Millis{50});
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <strake/client/connection.hpp>
#include <strake/client/game_clock.hpp>
#include <strake/client/mirror.hpp>

namespace strake::client {

struct Reply {
    /// Set if the call was refused, or if the connection ended before the answer came.
    std::optional<Failure> failure;
    Value result;
};

/// For one thread. Callbacks run inside `service`; they may make calls, but not service or destroy
/// the client.
class Client {
public:
    using OnReply = std::function<void(const Reply&)>;

    explicit Client(const wire::Endpoint& server) : connection_(server) {}

    /// `args` leave out the first parameter, which the server fills in. `on_reply` runs once.
    void call(const Name& operation, std::initializer_list<View> args = {}, OnReply on_reply = {});
    /// Asks for the server's view and compares the mirror with it at the moment when it arrives.
    /// The result is a list of the differences, as text.
    void compare_view(OnReply on_result);
    /// Shown each message that has changed the mirror.
    void on_update(std::function<void(View message)> body) { on_update_ = std::move(body); }
    /// Shown each difference that a message has made to the mirror, and the game's own events.
    void on_event(std::function<void(const ViewEvent&)> body) { on_event_ = std::move(body); }

    /// Whether the server has accepted the connection, even if it has ended since.
    bool welcomed() const { return welcomed_; }
    /// Why the connection has ended.
    const std::optional<Failure>& failure() const { return connection_.failure(); }
    const Mirror& mirror() const { return mirror_; }
    const GameClock& clock() const { return clock_; }

    /// For a poll loop other than `pump`: flush, wait for the descriptor, and service.
    void flush();
    int descriptor() const { return connection_.descriptor(); }
    bool has_output() const { return connection_.has_output(); }
    void service(bool readable);

private:
    /// Returns what to run outside the guard against bad messages.
    std::function<void()> handle(View message);
    std::function<void()> handle_reply(View message);

    Connection connection_;
    Mirror mirror_;
    GameClock clock_;
    bool welcomed_ = false;
    std::uint64_t next_request_ = 1;
    std::map<std::uint64_t, OnReply> awaited_;
    std::function<void(View)> on_update_;
    std::function<void(const ViewEvent&)> on_event_;
    /// From the latest audit, whose reply is still to come.
    std::optional<Value> differences_;
    /// The handshake serves as the first ping.
    LocalClock::time_point pinged_ = LocalClock::now();
    std::int64_t pings_ = 0;
};

/// Sends what the clients have queued, waits for at most `timeout`, and acts on what has come.
void pump(std::span<Client* const> clients, Millis timeout);

}  // namespace strake::client
