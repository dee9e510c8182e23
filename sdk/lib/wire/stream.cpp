#include <algorithm>

#include <strake/internal/websocket.hpp>
#include <strake/internal/wire.hpp>

#include "big_endian.hpp"

namespace strake::wire {
namespace {

using websocket::Opcode;

constexpr std::size_t prefix_size = 2;
constexpr std::size_t max_plain_size = noise::max_message_size - noise::tag_size;
/// WebSocket's status 1000.
constexpr std::string_view normal_closure = "\x03\xe8";
constexpr std::size_t max_close_reason = 123;

std::optional<std::string_view> take_prefixed(ByteQueue& in, std::size_t limit) {
    const std::string_view bytes = in.view();
    if (bytes.size() < prefix_size) return std::nullopt;
    const std::size_t size = read_big_endian(bytes.substr(0, prefix_size));
    if (size > limit) {
        refuse("bad_frame", "a frame claims ", size, " bytes, and the limit here is ", limit);
    }
    if (bytes.size() < prefix_size + size) return std::nullopt;
    in.consume(prefix_size + size);
    return bytes.substr(prefix_size, size);
}

/// Returns where the body goes. Not for a WebSocket client, which masks the body afterwards.
char* start_frame(Stream& stream, std::size_t size) {
    if (stream.framing != Framing::prefixed) return websocket::start_frame(stream.unsent, size);
    char* prefix = stream.unsent.extend(prefix_size + size);
    write_big_endian(size, prefix_size, prefix);
    return prefix + prefix_size;
}

void write_websocket(Stream& stream, Opcode opcode, std::string_view payload) {
    websocket::write_frame(stream.unsent, {opcode, true, payload},
                           stream.framing == Framing::websocket_client);
}

/// Returns the message if this piece ends it.
std::optional<std::string_view> join_fragment(Stream& stream, const websocket::Frame& frame,
                                              std::size_t limit) {
    if (frame.opcode != (stream.fragmented ? Opcode::continuation : Opcode::binary)) {
        refuse("bad_frame", frame.opcode == Opcode::text ? "WebSocket messages must be binary"
                                                         : "WebSocket fragments are out of order");
    }
    if (frame.last && !stream.fragmented) return frame.payload;
    if (stream.fragments.size() + frame.payload.size() > limit) {
        refuse("bad_frame", "the fragments of a WebSocket message exceed ", limit, " bytes");
    }
    stream.fragments.append(frame.payload);
    stream.fragmented = !frame.last;
    if (!frame.last) return std::nullopt;
    const std::string_view whole = stream.fragments.view();
    stream.fragments.consume(whole.size());
    return whole;
}

}  // namespace

std::optional<std::string_view> Stream::take_frame(std::size_t limit) {
    if (framing == Framing::prefixed) return take_prefixed(received, limit);
    const bool masked = framing == Framing::websocket_server;
    while (const auto frame = websocket::take_frame(received, masked, limit)) {
        if (frame->opcode == Opcode::close) {
            refuse("peer_closed", "the other side closed the WebSocket");
        }
        if (frame->opcode == Opcode::ping) {
            write_websocket(*this, Opcode::pong, frame->payload);
        } else if (frame->opcode != Opcode::pong) {
            if (const auto whole = join_fragment(*this, *frame, limit)) return whole;
        }
        ++extra_frames;
    }
    return std::nullopt;
}

void Stream::write_frame(std::string_view body) {
    if (framing == Framing::websocket_client) {
        write_websocket(*this, Opcode::binary, body);
    } else {
        std::ranges::copy(body, start_frame(*this, body.size()));
    }
}

bool Stream::open_frame() {
    const auto frame = take_frame(noise::max_message_size);
    if (!frame) return false;
    if (!encrypted) {
        opened.append(*frame);
        return true;
    }
    if (frame->size() < noise::tag_size) {
        refuse("bad_frame", "a frame has at least ", noise::tag_size, " bytes, not ",
               frame->size());
    }
    if (!session.receiving.open(*frame, opened.extend(frame->size() - noise::tag_size))) {
        opened = {};
        refuse("bad_frame", "a frame does not decrypt: it is damaged, repeated or out of order");
    }
    return true;
}

std::optional<std::string_view> Stream::take_message(std::size_t limit) {
    const std::string_view bytes = opened.view();
    const std::size_t size = splitter.measure(bytes, limit);
    if (size == 0) return std::nullopt;
    opened.consume(size);
    return bytes.substr(0, size);
}

void Stream::seal(std::string_view more) {
    const std::string_view all = queued.empty() ? more : queued.append(more);
    for (std::size_t at = 0; at < all.size(); at += max_plain_size) {
        const std::string_view part = all.substr(at, max_plain_size);
        if (!encrypted) {
            write_frame(part);
        } else if (framing == Framing::websocket_client) {
            std::string sealed(part.size() + noise::tag_size, '\0');
            session.sending.seal(part, sealed.data());
            write_frame(sealed);
        } else {
            session.sending.seal(part, start_frame(*this, part.size() + noise::tag_size));
        }
    }
    queued.clear();
    if (queued.capacity() > busy_capacity) std::string{}.swap(queued);
}

void Stream::finish(std::string_view cause) {
    seal();
    if (framing == Framing::prefixed) return;
    const std::string_view reason = cause.size() <= max_close_reason ? cause : "";
    write_websocket(*this, Opcode::close, cat(normal_closure, reason));
}

void Stream::trim(std::size_t kept) {
    for (ByteQueue* queue : {&received, &opened, &unsent, &fragments}) queue->trim(kept);
    if (queued.empty() && queued.capacity() > kept) std::string{}.swap(queued);
}

}  // namespace strake::wire
