// What passes between server and client; docs/protocol.md gives the shapes. Link strake::wire.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include <strake/internal/noise.hpp>

namespace strake::wire {

inline constexpr std::int64_t version = 1;
inline constexpr std::string_view prologue = "strake";
inline constexpr std::size_t max_handshake_size = 512;
/// As a call's request number: the caller wants no reply.
inline constexpr std::uint64_t no_reply = 0;

/// A message is a MessagePack list whose first item is one of these.
enum class Tag : std::uint8_t {
    // From the client.
    call = 0,
    ping = 1,
    // From the server.
    welcome = 2,
    reply = 3,
    pong = 4,
    closed = 5,
    gate = 30,
    client_call = 31,
    // About the connection itself.
    quit = 20,
    probe = 21,
    echo = 22,
    bulk = 23,
    bulk_received = 24,
    // From the server, about the player's view.
    reset = 6,
    enter = 7,
    leave = 8,
    set = 9,
    set_element = 10,
    audit = 11,
    properties = 12,
    event = 13,
};

/// A message that starts with this number or a higher one is a short `set`: [property, id, value].
inline constexpr std::int64_t first_property_number = 48;

/// Appends a message to `out`.
void write(std::string& out, Tag tag, std::initializer_list<View> items);
/// Appends the start of a message; the caller packs `items` values after it.
void write_start(std::string& out, Tag tag, std::size_t items);
/// Refuses with `wrong_type` or `out_of_range`. The tag may be one that this version lacks.
Tag tag_of(View message);

/// What an empty buffer may keep, so that ordinary traffic allocates nothing.
inline constexpr std::size_t busy_capacity = 8192;

/// Bytes that are appended at the back and consumed from the front.
class ByteQueue {
public:
    /// Valid until the queue next grows or is trimmed.
    std::string_view view() const { return std::string_view{bytes_}.substr(consumed_); }
    std::size_t size() const { return bytes_.size() - consumed_; }
    bool empty() const { return size() == 0; }

    void append(std::string_view more);
    /// Returns the new bytes, for the caller to fill.
    char* extend(std::size_t count);
    /// The bytes of `view`, to be changed in place.
    char* data() { return bytes_.data() + consumed_; }
    void consume(std::size_t count) { consumed_ += count; }
    /// If it is empty, gives back its memory unless that is at most `kept` bytes.
    void trim(std::size_t kept = busy_capacity);

private:
    void compact();

    std::string bytes_;
    std::size_t consumed_ = 0;
};

/// Finds where a MessagePack value ends. It looks at each byte once, however the value is cut up.
class Splitter {
public:
    /// The size of the value at the start of `bytes`, or 0 if more must come; then call again with
    /// the longer text. Refuses with `too_large` as soon as a header shows that it exceeds `limit`.
    std::size_t measure(std::string_view bytes, std::size_t limit);

private:
    std::uint64_t scanned_ = 0;
    std::uint64_t values_left_ = 1;
};

/// How frames are told apart: by two bytes of length, or as one binary WebSocket message each.
enum class Framing : std::uint8_t { prefixed, websocket_server, websocket_client };

constexpr std::array<std::string_view, 3> names_of(Framing /*any*/) {
    return {"prefixed", "websocket_server", "websocket_client"};
}

/// One end of a connection, whatever carries its bytes. Messages and frames are independent: a big
/// message spans frames, and many small ones share one. Plain data, so that it can be handed over.
struct Stream {
    Framing framing = Framing::prefixed;
    /// False only behind a TLS proxy.
    bool encrypted = true;
    noise::Session session;
    /// Frames from the peer, and the messages from those that have been opened.
    ByteQueue received;
    ByteQueue opened;
    /// Whole messages for the peer, and the frames into which they have been sealed.
    std::string queued;
    ByteQueue unsent;
    /// The start of a WebSocket message that comes in pieces.
    ByteQueue fragments;
    bool fragmented = false;
    /// Counts WebSocket pings, pongs and extra fragments, for a server to charge and reset.
    std::int64_t extra_frames = 0;
    /// Progress through `opened`. A fresh one catches up.
    Splitter splitter;

    /// A frame as it is, for the handshake. It is valid until the next call. Answers WebSocket
    /// pings. Refuses with `bad_frame`, or with `peer_closed` at a WebSocket close.
    std::optional<std::string_view> take_frame(std::size_t limit);
    void write_frame(std::string_view body);

    /// False if no whole frame has come. Refuses as `take_frame` does.
    bool open_frame();
    /// The next whole message among the opened frames, valid until `open_frame` or `trim`.
    std::optional<std::string_view> take_message(std::size_t limit);
    /// Turns all that is queued, and then `more` whole messages, into as few frames as possible.
    void seal(std::string_view more = {});
    /// Seals, and adds a WebSocket's closing frame. Nothing may be sent after it.
    void finish(std::string_view cause);
    void trim(std::size_t kept = busy_capacity);

    /// Seal before handing over.
    static constexpr auto fields = std::tuple{
        Field{"framing", &Stream::framing},     Field{"encrypted", &Stream::encrypted},
        Field{"session", &Stream::session},     Field{"received", &Stream::received},
        Field{"opened", &Stream::opened},       Field{"unsent", &Stream::unsent},
        Field{"fragments", &Stream::fragments}, Field{"fragmented", &Stream::fragmented}};
};

}  // namespace strake::wire

template <>
struct strake::Codec<strake::wire::ByteQueue> {
    static constexpr Kind kind = Kind::bytes;
    static std::string type() { return "bytes"; }
    static View encode(const wire::ByteQueue& queue, Scratch /*scratch*/) {
        return View::bytes(queue.view());
    }
    static wire::ByteQueue decode(View value, strake_job* /*job*/) {
        wire::ByteQueue queue;
        queue.append(value.as_bytes());
        return queue;
    }
};
