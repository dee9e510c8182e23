// One player's side of the game: its login, calls, the mirror and the clock. Link strake::client.
//
//     Client client{wire::Endpoint::read("data/demo")};
//     client.log_in("Alice", password, [](const Reply& reply) { ... });
//     while (!client.failure()) pump(std::array{&client}, Millis{50});
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <strake/api/client_calls.hpp>
#include <strake/api/players.hpp>
#include <strake/client/backoff.hpp>
#include <strake/client/failure.hpp>
#include <strake/client/game_clock.hpp>
#include <strake/client/internal/connection.hpp>
#include <strake/client/internal/retries.hpp>
#include <strake/client/mirror.hpp>
#include <strake/endpoint.hpp>

namespace strake::client {

struct Reply {
    /// Set if the call was refused, or if the connection ended before the answer came.
    std::optional<Failure> failure;
    Value result;
    /// The connection ended after the call was made, so it may have run. It is never sent again.
    bool uncertain = false;
};

enum class State : std::uint8_t { connecting, online, resuming, ended };

struct Options {
    /// If false, call `ready` each time that the gate becomes `view_sent`.
    bool says_ready = true;
    /// Whether a login made with `log_in`, `sign_up` or `guest` is resumed after a drop or restart.
    bool resumes = true;
    Backoff backoff{};
    /// Asked before each attempt to resume, for a server whose port changes. It may refuse.
    std::function<wire::Endpoint()> locate{};
};

class Client;

/// A call from the server that waits for an answer, which may be given later.
template <class R>
struct Question {
    Client* client = nullptr;
    std::int64_t number = 0;
    void answer(const R& value) const;
    void decline() const;
};

/// For one thread. Callbacks run inside `service`; they may make calls, but not service or destroy
/// the client, nor replace the `on_update`, `on_event` or `on_progress` that is running.
class Client {
public:
    using OnReply = std::function<void(const Reply&)>;

    explicit Client(wire::Endpoint server, Options options = {});
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    ~Client() = default;

    /// The result of these three is a players::Login. After a refusal the connection stays open.
    void log_in(std::string_view name, std::string_view password, OnReply on_reply = {});
    void sign_up(std::string_view name, std::string_view password, OnReply on_reply = {});
    /// Without `token`, as a new guest.
    void guest(std::optional<std::string_view> token = {}, OnReply on_reply = {});
    void ready();
    /// The mirror is emptied, with its events. The connection stays open for another login.
    void log_out(OnReply on_reply = {});
    /// Logs out and ends the connection. Destroying a client is a drop instead.
    void quit();
    /// Gives the connection up as lost, as when the device has changed networks, and so resumes.
    void drop();

    /// `args` leave out the first parameter, which the server fills in. `on_reply` runs once;
    /// without it the server sends no reply. While resuming, a call fails with `not_sent`.
    void call(const Name& operation, std::initializer_list<View> args = {}, OnReply on_reply = {});
    /// Likewise with a list of arguments. Refuses any other value with `wrong_type`.
    void call_with(const Name& operation, View args, OnReply on_reply = {});
    /// Writes a property that players may write, on the own critter or on what it holds.
    template <class T>
    void set(const Property<T>& property, const detail::Exactly<T>& value,
             std::optional<Id> entity = {}, OnReply on_reply = {}) {
        call(players::set.name, {property.name.view(), to_value(value), to_value(entity)},
             std::move(on_reply));
    }
    /// Asks for the server's view and compares the mirror with it at the moment when it arrives.
    /// The result is a list of the differences, as text.
    void compare_view(OnReply on_result);

    /// `body(args...)`, or `body(Question<R>, args...)` if the server waits for an answer. A
    /// question that has no handler, or arguments of other types, is declined.
    template <class R, class... Params, class Body>
    void on_call(const players::ClientOperation<R(Params...)>& operation, Body body);
    /// Untyped. `question` is 0 if the server waits for no answer.
    void on_call(const Name& operation, std::function<void(std::int64_t question, View args)> body);
    void answer(std::int64_t question, View value);
    void decline(std::int64_t question);

    /// Shown each message that has changed the mirror.
    void on_update(std::function<void(View message)> body) { on_update_ = std::move(body); }
    /// Shown each difference that a message has made to the mirror, and the game's own events.
    void on_event(std::function<void(const ViewEvent&)> body) { on_event_ = std::move(body); }
    /// Told when `state` or `gate` has changed.
    void on_progress(std::function<void()> body) { on_progress_ = std::move(body); }

    State state() const;
    /// The last one that the client knows it has passed. Empty while it is not connected.
    std::optional<players::Gate> gate() const { return gate_; }
    /// From `log_in`, `sign_up` or `guest`, until it has ended.
    const std::optional<players::Login>& login() const { return login_; }
    /// Whether the server has accepted a connection, even if that has ended since.
    bool welcomed() const { return welcomed_; }
    /// Why the client has ended for good. Empty while it is resuming.
    const std::optional<Failure>& failure() const;
    /// While resuming, it shows the world as it was at the drop.
    const Mirror& mirror() const { return mirror_; }
    const GameClock& clock() const { return clock_; }
    /// The one in use, which after a fall-back is not the one asked for.
    wire::Transport transport() const { return connection_->transport(); }
    /// The server closes a connection that sends a larger message.
    std::size_t max_message_bytes() const { return connection_->max_message_bytes(); }
    /// Why the latest connection has ended, also while the client is resuming.
    const std::optional<Failure>& connection_failure() const { return connection_->failure(); }

    /// For a poll loop other than `pump`: flush, wait for the descriptor, which may change or be
    /// -1, for at most `patience`, and service.
    void flush();
    int descriptor() const { return connection_->descriptor(); }
    bool has_output() const { return connection_->has_output(); }
    Millis patience() const;
    void service(bool readable);

private:
    /// Returns what to run outside the guard against bad messages.
    std::function<void()> handle(View message);
    std::function<void()> handle_reply(View message);
    std::function<void()> handle_call(View message);
    std::function<void()> handle_gate(View message);
    void send_call(const Name& operation, View args, OnReply on_reply);
    void report_update(View message);
    void report_progress();

    void enter(const Name& operation, std::initializer_list<View> args, OnReply on_reply);
    bool will_resume() const;
    void handle_loss();
    void keep_resuming();
    void finish_resuming(const Reply& reply);

    wire::Endpoint server_;
    Options options_;
    std::unique_ptr<Connection> connection_;
    Mirror mirror_;
    GameClock clock_;
    bool welcomed_ = false;
    std::optional<players::Gate> gate_;
    /// Counts the server's `gate` messages, to tell a reply to `ready` that is out of date.
    std::uint64_t gates_told_ = 0;
    std::optional<players::Login> login_;
    /// Set while resuming.
    std::optional<Retries> retries_;
    /// The end of the present connection has been dealt with.
    bool lost_ = false;
    /// Takes the place of the connection's own.
    std::optional<Failure> last_word_;

    std::uint64_t next_request_ = 1;
    std::map<std::uint64_t, OnReply> awaited_;
    std::vector<OnReply> unsent_;
    std::map<std::string, std::function<void(std::int64_t, View)>, std::less<>> handlers_;
    std::function<void(View)> on_update_;
    std::function<void(const ViewEvent&)> on_event_;
    std::function<void()> on_progress_;
    std::pair<State, std::optional<players::Gate>> reported_{State::connecting, std::nullopt};
    /// From the latest audit, whose reply is still to come.
    std::optional<Value> differences_;
    /// The handshake serves as the first ping.
    LocalClock::time_point pinged_ = LocalClock::now();
    std::int64_t pings_ = 0;
};

/// Sends what the clients have queued, waits for at most `timeout`, and acts on what has come.
void pump(std::span<Client* const> clients, Millis timeout);

template <class R>
void Question<R>::answer(const R& value) const {
    client->answer(number, to_value(value));
}

template <class R>
void Question<R>::decline() const {
    client->decline(number);
}

template <class R, class... Params, class Body>
void Client::on_call(const players::ClientOperation<R(Params...)>& operation, Body body) {
    on_call(operation.name, [this, body = std::move(body)](std::int64_t question, View args) {
        [[maybe_unused]] std::size_t position = 0;
        [[maybe_unused]] const auto next = [&] {
            return position < args.size() ? args.at(position++) : View{};
        };
        std::optional<std::tuple<Params...>> decoded;
        try {
            decoded.emplace(std::tuple<Params...>{decode<Params>(next())...});
        } catch (const Refusal&) {
            decline(question);
            return;
        }
        if constexpr (std::is_void_v<R>) {
            std::apply(body, *decoded);
        } else {
            std::apply(std::bind_front(body, Question<R>{this, question}), *decoded);
        }
    });
}

}  // namespace strake::client
