#include <utility>

#include <poll.h>

#include <strake/client/internal/connection.hpp>
#include <strake/internal/websocket.hpp>
#include <strake/msgpack.hpp>

#include "carrier.hpp"

namespace strake::client {
namespace {
/// Leaves room for the audit of a crowded view.
constexpr std::size_t max_message_size = std::size_t{64} << 20U;
}  // namespace

Connection::Connection(const wire::Endpoint& server)
    : server_(server.address), transport_(server.transport) {
    try {
        open(server);
    } catch (const Refusal& cause) {
        fail({cause.code(), cause.what()});
    }
}

Connection::Connection(Connection&&) noexcept = default;
Connection& Connection::operator=(Connection&&) noexcept = default;
Connection::~Connection() = default;

void Connection::open(const wire::Endpoint& server) {
    using wire::Transport;
    Value hello = Value::map({{"version", wire::version}});
    if (transport_ == Transport::in_process) {
        carrier_ = carry_in_process(server);
    } else if (transport_ == Transport::udp) {
        const udp::Line line = udp::Line::for_client();
        hello.set("token", View::bytes(line.token.bytes()));
        try {
            carrier_ = carry_by_udp(server, line);
        } catch (const Refusal&) {
            transport_ = Transport::tcp;
        }
    }
    if (!carrier_) carrier_ = carry_by_socket(tcp::connect(server_));

    if (noise::has_aes_gcm()) hello.set("cipher", to_value(noise::Algorithm::aes_gcm));
    hello_ = pack(hello);
    stream_.encrypted = transport_ != Transport::plain_websocket;
    if (stream_.encrypted) {
        handshake_ = noise::Handshake::initiate(wire::prologue, server.key);
        hello_ = handshake_->write(hello_);
    }
    if (transport_ == Transport::websocket || transport_ == Transport::plain_websocket) {
        upgrade_key_ = websocket::make_key();
        stream_.unsent.append(websocket::request(server_.text(), upgrade_key_));
        stream_.framing = wire::Framing::websocket_client;
    } else {
        stream_.write_frame(std::exchange(hello_, {}));
    }
}

int Connection::descriptor() const {
    return carrier_ ? carrier_->descriptor() : -1;
}

bool Connection::has_output() const {
    const bool greeted = !handshake_ && upgrade_key_.empty();
    return carrier_ && carrier_->waits_to_write() &&
           (!stream_.unsent.empty() || (greeted && !stream_.queued.empty()));
}

void Connection::fail(Failure cause) {
    if (!failure_) failure_ = std::move(cause);
    carrier_.reset();
}

void Connection::quit() {
    send(wire::Tag::quit, {});
    flush();
    fail({"quit", "the client has quit"});
}

void Connection::send(wire::Tag tag, std::initializer_list<View> items) {
    if (!failure_) wire::write(stream_.queued, tag, items);
}

void Connection::flush() {
    check_silence();
    if (failure_) return;
    if (std::exchange(bulk_confirmed_, bulk_received_) != bulk_received_) {
        send(wire::Tag::bulk_received, {bulk_received_});
    }
    if (!handshake_ && upgrade_key_.empty()) stream_.seal();
    try {
        carrier_->send(stream_);
    } catch (const Refusal& cause) {
        if (!carrier_->reached()) lose(cause);
        // Otherwise the server's last message may still be there to read, and it names the cause.
        stream_.unsent = {};
    }
}

void Connection::receive() {
    if (failure_) return;
    stream_.trim();
    bulk_.trim();
    try {
        const std::size_t before = stream_.received.size();
        carrier_->receive(stream_);
        if (stream_.received.size() > before) heard_ = Clock::now();
    } catch (const Refusal& cause) {
        lose(cause);
    }
}

std::optional<View> Connection::next() {
    try {
        if (failure_ || !finish_handshake()) return std::nullopt;
        while (const auto message = take_message()) {
            if (!absorb(*message)) return message;
        }
    } catch (const Refusal& cause) {
        lose(cause);
    }
    return std::nullopt;
}

bool Connection::finish_handshake() {
    if (!upgrade_key_.empty()) {
        if (!websocket::take_acceptance(stream_.received, upgrade_key_)) return false;
        upgrade_key_.clear();
        stream_.write_frame(std::exchange(hello_, {}));
    }
    if (!handshake_) return true;
    const auto frame = stream_.take_frame(wire::max_handshake_size);
    if (!frame) return false;
    const std::string choice = handshake_->read(*frame);
    // A newer server may answer with other keys.
    const Value chosen = choice.empty() ? Value::map() : unpack(choice);
    const auto cipher = decode<std::optional<noise::Algorithm>>(chosen["cipher"]);
    stream_.session = cipher ? handshake_->session(*cipher) : handshake_->session();
    handshake_.reset();
    return true;
}

std::optional<View> Connection::take_message() {
    auto bytes = bulk_.take_message(max_message_size);
    if (!bytes) bytes = stream_.take_message(max_message_size);
    while (!bytes && stream_.open_frame()) bytes = stream_.take_message(max_message_size);
    if (!bytes) return std::nullopt;
    arena_->reset();
    return unpack(*bytes, *arena_);
}

bool Connection::absorb(View message) {
    try {
        const wire::Tag tag = wire::tag_of(message);
        if (tag == wire::Tag::probe) {
            send(wire::Tag::echo, {message.at(1)});
        } else if (tag == wire::Tag::bulk) {
            bulk_.opened.append(message.at(1).as_bytes());
            bulk_received_ += std::ssize(message.at(1).as_bytes());
        } else if (tag == wire::Tag::welcome) {
            idle_time_ = decode<Millis>(message.at(3));
            if (message.size() > 4) max_message_bytes_ = decode<std::size_t>(message.at(4));
        }
        return tag == wire::Tag::probe || tag == wire::Tag::bulk;
    } catch (const Refusal& cause) {
        refuse("bad_message", "the server sent a bad message: ", cause.what());
    }
}

void Connection::check_silence() {
    if (failure_ || transport_ == wire::Transport::in_process) return;
    if (std::chrono::floor<Millis>(Clock::now() - heard_) <= idle_time_) return;
    // It may be this program that has not been listening.
    pollfd input{descriptor(), POLLIN, 0};
    if (::poll(&input, 1, 0) != 0) return;
    fail({carrier_->reached() ? "connection_lost" : "unreachable",
          cat("nothing came from ", server_.text(), " for ", idle_time_.count() / 1000,
              " seconds")});
}

void Connection::lose(const Refusal& cause) {
    const bool hung_up = cause.code() == "peer_closed" || cause.code() == "connection_lost";
    if (transport_ == wire::Transport::udp && cause.code() == "unreachable") {
        transport_ = wire::Transport::tcp;
        try {
            carrier_ = carry_by_socket(tcp::connect(server_));
        } catch (const Refusal& again) {
            fail({again.code(), again.what()});
        }
    } else if (!carrier_->reached()) {
        fail({"unreachable", cat("cannot connect to ", server_.text(), ": ", cause.what())});
    } else if (handshake_ && hung_up) {
        fail({"bad_handshake", cat(server_.text(),
                                   " hung up during the handshake: the key is not its key, or it "
                                   "takes no more connections")});
    } else {
        fail({cause.code(), cause.what()});
    }
}

}  // namespace strake::client
