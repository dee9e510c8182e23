#include "traffic.hpp"

#include <algorithm>
#include <array>
#include <exception>

#include <strake/api/players.hpp>
#include <strake/msgpack.hpp>

namespace strake::networking {
namespace {

constexpr std::size_t max_quoted_size = 64;
/// A confirmation of fewer bulk bytes counts against the message rate.
constexpr std::int64_t least_free_confirmation = 1024;

}  // namespace

void Traffic::hand_over(State& state) const {
    state.secret = greeter_.secret();
    state.bulk_operations = bulk_operations_;
}

void Traffic::serve(Link& link) {
    if (link.ended()) {
        link.stream.received = {};
        return;
    }
    try {
        bool urgent = link.stage != Stage::messages;
        if (urgent) {
            links_.hold_back(link, false);
            greeter_.greet(link);
        }
        if (link.stage == Stage::messages && read_messages(link)) urgent = true;
        link.stream.trim();
        if (urgent) {
            links_.send(link, real_time());
        } else if (link.over_udp()) {
            links_.write(link);
        }
    } catch (const Refusal& cause) {
        links_.close(link, cause.code(), cause.what());
    } catch (const std::exception& error) {
        host_.error("connection ", link.id, ": ", error.what());
        links_.close(link, "fault", "the server failed to handle a message");
    }
}

void Traffic::mark_bulk(std::string_view operation) {
    if (!is_bulk(operation)) bulk_operations_.emplace_back(operation);
}

bool Traffic::read_messages(Link& link) {
    const Micros now = micros(host_.now());
    const Micros price = one_second / settings_.messages_per_second;
    link.paid_until = std::max(link.paid_until, now - (price * settings_.message_burst));
    bool urgent = false;
    bool frame_unpaid = false;
    bool starved = false;
    while (!starved && !link.ended() && link.paid_until + price <= now &&
           link.calls_in_flight < settings_.max_calls) {
        if (const auto message = link.stream.take_message(settings_.max_message_bytes)) {
            frame_unpaid = false;
            arena_.reset();
            const Handled handled = handle(link, unpack(*message, arena_));
            if (!handled.free) link.paid_until += price;
            urgent = urgent || handled.urgent;
        } else if (std::exchange(frame_unpaid, false)) {
            // A frame that completes no message is charged as one, or empty frames would be free.
            link.paid_until += price;
        } else {
            frame_unpaid = link.stream.open_frame();
            const std::int64_t extra = std::exchange(link.stream.extra_frames, 0);
            link.paid_until += price * extra;
            urgent = urgent || extra > 0;
            starved = !frame_unpaid && extra == 0;
        }
    }
    links_.hold_back(link, !starved);
    return urgent;
}

Traffic::Handled Traffic::handle(Link& link, View message) {
    using wire::Tag;
    try {
        switch (const Tag tag = wire::tag_of(message)) {
            case Tag::call:
                call(link, decode<std::uint64_t>(message.at(1)), message.at(2).as_text(),
                     message.at(3).expect(Kind::list));
                return {};
            case Tag::ping:
                // Waiting for a flush would skew the client's clock.
                wire::write(link.queue(), Tag::pong, {message.at(1).as_int(), host_.now().count()});
                return {.urgent = true};
            case Tag::echo: {
                const bool awaited = link.round_trip.finish(message.at(1).as_int(), real_time(),
                                                            settings_.max_round_trip);
                links_.report_measurement(link);
                return {.free = awaited};
            }
            case Tag::bulk_received:
                return confirm_bulk(link, message.at(1).as_int());
            case Tag::quit:
                links_.drop(link, "quit", "the client has quit");
                return {};
            default:
                refuse("bad_message", "its tag is ", static_cast<int>(tag));
        }
    } catch (const Refusal& cause) {
        refuse("bad_message",
               "a message must be [0, request, operation, [arguments]], or another that a client "
               "may send: ",
               cause.what());
    }
}

Traffic::Handled Traffic::confirm_bulk(Link& link, std::int64_t total) const {
    const std::int64_t progress = link.bulk.confirm(total, real_time());
    if (progress > 0) {
        link.deadline = std::min(host_.now() + settings_.login_time, link.last_deadline);
    }
    return {.free = progress >= least_free_confirmation, .urgent = !link.bulk.waiting.empty()};
}

void Traffic::call(Link& link, std::uint64_t request, std::string_view operation, View args) {
    const auto decline = [&](std::string_view code, std::string_view why) {
        if (request == wire::no_reply) return;
        const std::string message =
            cat("'", printable(operation.substr(0, max_quoted_size)), "' ", why);
        wire::write(links_.outbox(link), wire::Tag::reply, {request, code, message});
    };
    const bool bulk = request != wire::no_reply && is_bulk(operation);
    std::int64_t& unanswered = bulk ? link.bulk.calls : link.calls_in_flight;
    const std::string prefix =
        record(bulk ? Order::bulk_reply : Order::reply, std::array{link.id, request});
    Submission how{.lane = link.id, .reply_to = &outbound, .reply_prefix = prefix};

    if (args.size() >= max_params) {
        decline("bad_argument", "was given more arguments than any operation takes");
    } else if (bulk && std::cmp_greater_equal(unanswered, max_bulk_calls)) {
        decline("busy", cat("must wait: ", max_bulk_calls, " bulk calls are unanswered"));
    } else if (host_.allows(operation, Caller::client)) {
        const Peer peer{{link.id}, link.address, link.transport};
        std::array<strake_value, max_params> all{Codec<Peer>::encode(peer, arena_).raw()};
        std::copy_n(args.raw().as.items, args.size(), all.begin() + 1);
        how.caller = Caller::client;
        host_.submit(how, operation, 0, {all.data(), 1 + args.size()});
        ++unanswered;
    } else if (!host_.allows(operation, Caller::player)) {
        decline("unknown_operation", "is no operation that a client may call");
    } else if (link.entity == 0) {
        decline("not_logged_in", "is for players; log in first");
    } else {
        host_.submit(how, players::act, Entity{link.entity}, Connection{link.id}, operation, args);
        ++unanswered;
    }
}

bool Traffic::is_bulk(std::string_view operation) const {
    return std::ranges::find(bulk_operations_, operation) != bulk_operations_.end();
}

}  // namespace strake::networking
