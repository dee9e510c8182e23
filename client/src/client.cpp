#include <algorithm>
#include <utility>

#include <poll.h>

#include <strake/api/replication.hpp>
#include <strake/client/client.hpp>

namespace strake::client {
namespace {
constexpr Millis ping_interval{5000};
}  // namespace

void GameClock::add_sample(LocalClock::time_point sent, LocalClock::time_point received,
                           Millis game_time) {
    samples_.push_back({received - sent, sent + ((received - sent) / 2), game_time});
    if (samples_.size() > max_samples) samples_.pop_front();
}

Millis GameClock::at(LocalClock::time_point local) const {
    if (samples_.empty()) return Millis{0};
    const Sample& best = *std::ranges::min_element(samples_, {}, &Sample::round_trip);
    return best.game_time + std::chrono::floor<Millis>(local - best.midway);
}

LocalClock::duration GameClock::round_trip() const {
    if (samples_.empty()) return {};
    return std::ranges::min_element(samples_, {}, &Sample::round_trip)->round_trip;
}

Client::Client(wire::Endpoint server, Options options)
    : server_(std::move(server)),
      options_(std::move(options)),
      connection_(std::make_unique<Connection>(server_)) {}

void Client::call(const Name& operation, std::initializer_list<View> args, OnReply on_reply) {
    std::vector<strake_value> items;
    items.reserve(args.size());
    for (const View arg : args) items.push_back(arg.raw());
    call_with(operation, View::list(items.data(), items.size()), std::move(on_reply));
}

void Client::call_with(const Name& operation, View args, OnReply on_reply) {
    args.expect(Kind::list);
    if (!retries_) {
        send_call(operation, args, std::move(on_reply));
    } else if (on_reply) {
        unsent_.push_back(std::move(on_reply));
    }
}

void Client::send_call(const Name& operation, View args, OnReply on_reply) {
    if (connection_->failure()) {
        if (on_reply) unsent_.push_back(std::move(on_reply));
        return;
    }
    const std::uint64_t request = on_reply ? next_request_++ : 0;
    connection_->send(wire::Tag::call, {request, operation.view(), args});
    if (on_reply) awaited_.emplace(request, std::move(on_reply));
}

void Client::compare_view(OnReply on_result) {
    call(replication::audit.name, {}, [this, on_result = std::move(on_result)](const Reply& reply) {
        if (reply.failure) {
            on_result(reply);
        } else if (const auto found = std::exchange(differences_, std::nullopt)) {
            on_result({std::nullopt, *found});
        } else {
            on_result({Failure{"bad_message", "the server answered but sent no view"}, {}});
        }
    });
}

void Client::on_call(const Name& operation, std::function<void(std::int64_t, View)> body) {
    handlers_.insert_or_assign(std::string{operation.view()}, std::move(body));
}

void Client::answer(std::int64_t question, View value) {
    if (question != 0) send_call(players::answer.name, Value::list({question, value}), {});
}

void Client::decline(std::int64_t question) {
    if (question != 0) send_call(players::answer.name, Value::list({question, View{}, true}), {});
}

Millis Client::patience() const {
    if (!unsent_.empty() || (connection_->failure() && !lost_)) return Millis{0};
    if (!retries_) return ping_interval;
    return std::max(std::chrono::ceil<Millis>(retries_->due() - LocalClock::now()), Millis{0});
}

void Client::flush() {
    keep_resuming();
    const LocalClock::time_point now = LocalClock::now();
    if (gate_ && now - pinged_ >= ping_interval) {
        pinged_ = now;
        connection_->send(wire::Tag::ping, {++pings_});
    }
    connection_->flush();
}

void Client::service(bool readable) {
    if (readable) connection_->receive();
    while (const auto message = connection_->next()) {
        std::function<void()> callback;
        try {
            callback = handle(*message);
        } catch (const Refusal& cause) {
            connection_->fail(
                {"bad_message", cat("the server sent a bad message: ", cause.what())});
        }
        if (callback) callback();
        report_progress();
    }
    if (connection_->failure()) handle_loss();
    for (const OnReply& on_reply : std::exchange(unsent_, {})) {
        on_reply({failure().value_or(Failure{"not_sent", "the client is resuming"}), {}});
    }
    report_progress();
}

std::function<void()> Client::handle(View message) {
    if (mirror_.apply(message)) {
        if (!on_update_ && !on_event_) return {};
        return [this, message] { report_update(message); };
    }
    switch (wire::tag_of(message)) {
        case wire::Tag::reply:
            return handle_reply(message);
        case wire::Tag::client_call:
            return handle_call(message);
        case wire::Tag::gate:
            return handle_gate(message);
        case wire::Tag::welcome:
            welcomed_ = true;
            gate_ = players::Gate::connected;
            // The game clock stands still through a restart.
            clock_ = {};
            clock_.add_sample(pinged_, LocalClock::now(), decode<Millis>(message.at(2)));
            break;
        case wire::Tag::pong:
            if (message.at(1).as_int() != pings_) break;
            clock_.add_sample(pinged_, LocalClock::now(), decode<Millis>(message.at(2)));
            break;
        case wire::Tag::closed:
            connection_->fail(
                {decode<std::string>(message.at(1)), decode<std::string>(message.at(2))});
            break;
        case wire::Tag::audit:
            differences_ = to_value(mirror_.differences(message));
            break;
        default:
            // A newer server may send more than this client knows.
            break;
    }
    return {};
}

void Client::report_update(View message) {
    if (on_update_) on_update_(message);
    for (const ViewEvent& event : mirror_.events()) {
        if (on_event_) on_event_(event);
    }
}

std::function<void()> Client::handle_reply(View message) {
    Reply reply;
    if (message.at(2).is_nil()) {
        reply.result = message.at(3);
    } else {
        reply.failure = {decode<std::string>(message.at(2)), decode<std::string>(message.at(3))};
    }
    auto waiting = awaited_.extract(decode<std::uint64_t>(message.at(1)));
    if (waiting.empty()) return {};
    return [on_reply = std::move(waiting.mapped()), reply = std::move(reply)] { on_reply(reply); };
}

std::function<void()> Client::handle_call(View message) {
    const std::int64_t question = message.at(1).as_int();
    const View args = message.at(3).expect(Kind::list);
    const auto found = handlers_.find(message.at(2).as_text());
    if (found == handlers_.end()) return [this, question] { decline(question); };
    // A copy, since a handler may replace itself.
    return [body = found->second, question, args] { body(question, args); };
}

void pump(std::span<Client* const> clients, Millis timeout) {
    std::vector<pollfd> watched;
    watched.reserve(clients.size());
    for (Client* client : clients) {
        client->flush();
        timeout = std::min(timeout, client->patience());
        const short events = client->has_output() ? POLLIN | POLLOUT : POLLIN;
        watched.push_back({client->descriptor(), events, 0});
    }
    ::poll(watched.data(), watched.size(), static_cast<int>(timeout.count()));
    for (std::size_t i = 0; i < clients.size(); ++i) {
        const bool readable = (watched[i].revents & ~POLLOUT) != 0;
        if (readable || clients[i]->patience() == Millis{0}) clients[i]->service(readable);
    }
}

}  // namespace strake::client
