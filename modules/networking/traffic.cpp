#include "traffic.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstring>
#include <exception>

#include <strake/api/players.hpp>
#include <strake/msgpack.hpp>

namespace strake::networking {
namespace {

constexpr std::size_t max_quoted_size = 64;
constexpr std::int64_t micros_per_second = 1'000'000;

/// A record of the outbound channel.
class Record {
public:
    explicit Record(std::string_view bytes) : order_(static_cast<Order>(bytes.at(0))) {
        std::uint32_t count = 0;
        body_ = bytes.substr(sizeof order_ + sizeof count);
        std::memcpy(&count, &bytes[sizeof order_], sizeof count);
        ids_ = body_.substr(0, count * sizeof(Id));
        body_ = body_.substr(count * sizeof(Id));
    }

    Order order() const { return order_; }
    std::size_t count() const { return ids_.size() / sizeof(Id); }
    std::uint64_t id(std::size_t index) const {
        std::uint64_t out = 0;
        std::memcpy(&out, &ids_.at(index * sizeof out), sizeof out);
        return out;
    }
    std::string_view body() const { return body_; }

private:
    Order order_;
    std::string_view ids_;
    std::string_view body_;
};

std::int64_t version_in(std::string_view hello) {
    try {
        return unpack(hello)["version"].as_int();
    } catch (const Refusal& cause) {
        refuse("bad_version", "the handshake must carry {version: ", wire::version,
               "}: ", cause.what());
    }
}

}  // namespace

void Traffic::serve(Link& link) {
    if (link.closing) return;
    try {
        if (!link.greeted) greet(link);
        if (link.greeted) read_messages(link);
        link.stream.trim();
    } catch (const Refusal& cause) {
        links_.close(link, cause.code(), cause.what());
    } catch (const std::exception& error) {
        host_.error("connection ", link.id, ": ", error.what());
        links_.close(link, "fault", "the server failed to handle a message");
    }
}

void Traffic::greet(Link& link) {
    links_.hold_back(link, false);
    const auto frame = wire::take_frame(link.stream.received, wire::max_handshake_size);
    if (!frame) return;
    noise::Handshake handshake = noise::Handshake::respond(wire::prologue, keys_);
    const std::string hello = handshake.read(*frame);
    wire::write_frame(link.stream.unsent, handshake.write(""));
    link.stream.session = handshake.session();
    link.greeted = true;

    if (const std::int64_t version = version_in(hello); version != wire::version) {
        refuse("bad_version", "the client speaks version ", version, " and the server version ",
               wire::version, "; use a client that matches");
    }
    if (link.surplus) refuse("server_full", "the server is full; try again later");
    wire::write(links_.outbox(link), wire::Tag::welcome, {wire::version, host_.now().count()});
}

void Traffic::read_messages(Link& link) {
    const std::int64_t now = std::chrono::microseconds{host_.now()}.count();
    const std::int64_t price = micros_per_second / limits_.messages_per_second;
    link.paid_until = std::max(link.paid_until, now - (price * limits_.message_burst));
    bool frame_unpaid = false;
    while (link.paid_until + price <= now && link.calls_in_flight < limits_.max_calls) {
        if (const auto message = link.stream.take_message(limits_.max_message_bytes)) {
            link.paid_until += price;
            frame_unpaid = false;
            arena_.reset();
            handle(link, unpack(*message, arena_));
        } else if (std::exchange(frame_unpaid, false)) {
            // A frame that completes no message is charged as one, or empty frames would be free.
            link.paid_until += price;
        } else if (link.stream.open_frame()) {
            frame_unpaid = true;
        } else {
            links_.hold_back(link, false);
            return;
        }
    }
    links_.hold_back(link, true);
}

void Traffic::handle(Link& link, View message) {
    try {
        const wire::Tag tag = wire::tag_of(message);
        if (tag == wire::Tag::quit) {
            links_.close(link, "quit", "the client has quit");
        } else if (tag == wire::Tag::call) {
            call(link, decode<std::uint64_t>(message.at(1)), message.at(2).as_text(),
                 message.at(3).expect(Kind::list));
        } else if (tag == wire::Tag::ping) {
            const std::int64_t token = message.at(1).as_int();
            wire::write(links_.outbox(link), wire::Tag::pong, {token, host_.now().count()});
        } else {
            refuse("bad_message", "its tag is ", static_cast<int>(tag));
        }
    } catch (const Refusal& cause) {
        refuse(
            "bad_message",
            "a message must be [0, request, operation, [arguments]] or [1, token]: ", cause.what());
    }
}

void Traffic::call(Link& link, std::uint64_t request, std::string_view operation, View args) {
    const auto decline = [&](std::string_view code, std::string_view why) {
        const std::string message =
            cat("'", printable(operation.substr(0, max_quoted_size)), "' ", why);
        wire::write(links_.outbox(link), wire::Tag::reply, {request, code, message});
    };
    const std::string prefix = record(Order::reply, std::array{link.id, request});
    Submission how{.lane = link.id, .reply_to = &outbound, .reply_prefix = prefix};

    if (args.size() >= max_params) {
        decline("bad_argument", "was given more arguments than any operation takes");
    } else if (host_.allows(operation, Caller::client)) {
        const Peer peer{{link.id}, link.peer.substr(0, link.peer.rfind(':'))};
        std::array<strake_value, max_params> all{Codec<Peer>::encode(peer, arena_).raw()};
        std::copy_n(args.raw().as.items, args.size(), all.begin() + 1);
        how.caller = Caller::client;
        host_.submit(how, operation, 0, {all.data(), 1 + args.size()});
        ++link.calls_in_flight;
    } else if (!host_.allows(operation, Caller::player)) {
        decline("unknown_operation", "is no operation that a client may call");
    } else if (link.entity == 0) {
        decline("not_logged_in", "is for players; log in first");
    } else {
        host_.submit(how, players::act, Entity{link.entity}, Connection{link.id}, operation, args);
        ++link.calls_in_flight;
    }
}

void Traffic::take_orders() {
    host_.take(outbound, [this](std::string_view bytes) {
        try {
            obey(bytes);
        } catch (const std::exception& error) {
            host_.error("an order on '", outbound.name, "' failed: ", error.what());
        }
    });
}

void Traffic::obey(std::string_view bytes) {
    const Record order{bytes};
    if (order.order() == Order::send_to_entities) {
        for (std::size_t i = 0; i < order.count(); ++i) {
            if (Link* link = links_.bound_to(order.id(i))) links_.outbox(*link) += order.body();
        }
        return;
    }
    if (order.order() == Order::send_to_all) {
        links_.for_each([&](Link& link) {
            if (link.entity != 0) links_.outbox(link) += order.body();
        });
        return;
    }
    if (order.order() == Order::mark_bulk) return;
    if (order.order() == Order::bind) {
        links_.bind({order.id(0)}, order.id(1));
        return;
    }
    Link* link = links_.find(order.id(0));
    if (link == nullptr || link->closing || !link->greeted) return;
    if (order.order() == Order::send_to_connection) {
        links_.outbox(*link) += order.body();
    } else if (order.order() == Order::reply) {
        reply(*link, order.id(1), order.body());
    } else if (order.order() == Order::close) {
        const std::size_t space = order.body().find(' ');
        links_.close(*link, order.body().substr(0, space), order.body().substr(space + 1));
    }
}

void Traffic::reply(Link& link, std::uint64_t request, std::string_view outcome) {
    std::string& out = links_.outbox(link);
    wire::write_start(out, wire::Tag::reply, 3);
    pack(request, out);
    out += outcome;
    --link.calls_in_flight;
    if (link.held_back) serve(link);
}

}  // namespace strake::networking
