// What passes between server and client; docs/protocol.md gives the shapes. Link strake::wire.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include <strake/noise.hpp>

namespace strake::wire {

inline constexpr std::int64_t version = 1;
inline constexpr std::string_view prologue = "strake";
inline constexpr std::size_t max_handshake_size = 512;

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
    void consume(std::size_t count) { consumed_ += count; }
    /// Gives back the memory that a burst left behind.
    void trim();

private:
    void compact();

    std::string bytes_;
    std::size_t consumed_ = 0;
};

/// Appends a frame: two bytes of length, high byte first, and then `body`.
void write_frame(ByteQueue& out, std::string_view body);
/// Consumes a frame if all of it has come. Refuses with `bad_frame` if it claims more than `limit`.
std::optional<std::string_view> take_frame(ByteQueue& in, std::size_t limit);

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

/// One end of a connection, whatever carries its bytes. Messages and frames are independent: a big
/// message spans frames, and many small ones share one. Plain data, so that it can be handed over.
struct Stream {
    noise::Session session;
    /// Frames from the peer, and the messages from those that have been opened.
    ByteQueue received;
    ByteQueue opened;
    /// Whole messages for the peer, and the frames into which they have been sealed.
    std::string queued;
    ByteQueue unsent;
    /// Progress through `opened`. A fresh one catches up.
    Splitter splitter;

    /// False if no whole frame has come. Refuses with `bad_frame`.
    bool open_frame();
    /// The next whole message among the opened frames, valid until `open_frame` or `trim`.
    std::optional<std::string_view> take_message(std::size_t limit);
    /// Turns all that is queued into as few frames as possible.
    void seal();
    void trim();

    /// Seal before handing over.
    static constexpr auto fields =
        std::tuple{Field{"session", &Stream::session}, Field{"received", &Stream::received},
                   Field{"opened", &Stream::opened}, Field{"unsent", &Stream::unsent}};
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
