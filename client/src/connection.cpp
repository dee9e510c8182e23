#include <utility>

#include <strake/client/connection.hpp>
#include <strake/msgpack.hpp>

namespace strake::client {
namespace {
/// Leaves room for the audit of a crowded view.
constexpr std::size_t max_message_size = std::size_t{64} << 20U;
}  // namespace

Connection::Connection(const wire::Endpoint& server)
    : server_(server.address.text()),
      handshake_(noise::Handshake::initiate(wire::prologue, server.key)) {
    try {
        const std::string hello = pack(Value::map({{"version", wire::version}}));
        wire::write_frame(stream_.unsent, handshake_->write(hello));
        socket_ = tcp::connect(server.address);
    } catch (const Refusal& cause) {
        fail({cause.code(), cause.what()});
    }
}

bool Connection::has_output() const {
    return !stream_.unsent.empty() || (!handshake_ && !stream_.queued.empty());
}

void Connection::fail(Failure cause) {
    if (!failure_) failure_ = std::move(cause);
    socket_ = {};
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
    if (failure_) return;
    if (!handshake_) stream_.seal();
    try {
        tcp::send(socket_.get(), stream_.unsent);
    } catch (const Refusal& cause) {
        if (handshake_) {
            fail({"unreachable", cat("cannot connect to ", server_, ": ", cause.what())});
        }
        // Otherwise the server's last message may still be there to read, and it names the cause.
        stream_.unsent = {};
    }
}

void Connection::receive() {
    if (failure_) return;
    stream_.trim();
    try {
        tcp::receive(socket_.get(), stream_.received);
    } catch (const Refusal& cause) {
        lose(cause);
    }
}

std::optional<View> Connection::next() {
    try {
        if (failure_ || !finish_handshake()) return std::nullopt;
        do {
            if (const auto message = stream_.take_message(max_message_size)) {
                arena_.reset();
                return unpack(*message, arena_);
            }
        } while (stream_.open_frame());
    } catch (const Refusal& cause) {
        fail({cause.code(), cause.what()});
    }
    return std::nullopt;
}

bool Connection::finish_handshake() {
    if (!handshake_) return true;
    const auto frame = wire::take_frame(stream_.received, wire::max_handshake_size);
    if (!frame) return false;
    handshake_->read(*frame);
    stream_.session = handshake_->session();
    handshake_.reset();
    return true;
}

void Connection::lose(const Refusal& cause) {
    if (!handshake_) {
        fail({cause.code(), cause.what()});
    } else if (!stream_.unsent.empty()) {
        fail({"unreachable", cat("cannot connect to ", server_, ": ", cause.what())});
    } else {
        fail({"bad_handshake", cat(server_,
                                   " hung up during the handshake: the key is not its "
                                   "key, or it is full")});
    }
}

}  // namespace strake::client
