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

void Client::call(const Name& operation, std::initializer_list<View> args, OnReply on_reply) {
    std::vector<strake_value> items;
    for (const View arg : args) items.push_back(arg.raw());
    const std::uint64_t request = next_request_++;
    connection_.send(wire::Tag::call,
                     {request, operation.view(), View::list(items.data(), items.size())});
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

void Client::flush() {
    const LocalClock::time_point now = LocalClock::now();
    if (welcomed_ && now - pinged_ >= ping_interval) {
        pinged_ = now;
        connection_.send(wire::Tag::ping, {++pings_});
    }
    connection_.flush();
}

void Client::service(bool readable) {
    if (readable) connection_.receive();
    while (const auto message = connection_.next()) {
        std::function<void()> callback;
        try {
            callback = handle(*message);
        } catch (const Refusal& cause) {
            connection_.fail({"bad_message", cat("the server sent a bad message: ", cause.what())});
        }
        if (callback) callback();
    }
    while (failure() && !awaited_.empty()) {
        awaited_.extract(awaited_.begin()).mapped()({failure(), {}});
    }
}

std::function<void()> Client::handle(View message) {
    if (mirror_.apply(message)) {
        if (!on_update_ && !on_event_) return {};
        return [this, message] {
            if (on_update_) on_update_(message);
            for (const ViewEvent& event : mirror_.events()) {
                if (on_event_) on_event_(event);
            }
        };
    }
    switch (wire::tag_of(message)) {
        case wire::Tag::reply:
            return handle_reply(message);
        case wire::Tag::welcome:
            welcomed_ = true;
            clock_.add_sample(pinged_, LocalClock::now(), decode<Millis>(message.at(2)));
            break;
        case wire::Tag::pong:
            if (message.at(1).as_int() != pings_) break;
            clock_.add_sample(pinged_, LocalClock::now(), decode<Millis>(message.at(2)));
            break;
        case wire::Tag::closed:
            connection_.fail(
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

void pump(std::span<Client* const> clients, Millis timeout) {
    std::vector<pollfd> watched;
    watched.reserve(clients.size());
    for (Client* client : clients) {
        client->flush();
        const short events = client->has_output() ? POLLIN | POLLOUT : POLLIN;
        watched.push_back({client->descriptor(), events, 0});
    }
    ::poll(watched.data(), watched.size(), static_cast<int>(timeout.count()));
    for (std::size_t i = 0; i < clients.size(); ++i) {
        const bool readable = (watched[i].revents & ~POLLOUT) != 0;
        if (readable || clients[i]->failure()) clients[i]->service(readable);
    }
}

}  // namespace strake::client
