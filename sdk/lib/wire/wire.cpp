#include <algorithm>
#include <array>

#include <strake/msgpack.hpp>
#include <strake/wire.hpp>

namespace strake::wire {
namespace {

constexpr std::size_t frame_header_size = 2;
constexpr std::size_t max_plain_size = noise::max_message_size - noise::tag_size;
/// What an empty buffer may keep, so that ordinary traffic allocates nothing.
constexpr std::size_t idle_capacity = 8192;

std::uint64_t big_endian(std::string_view bytes) {
    std::uint64_t number = 0;
    for (const char byte : bytes) number = number << 8U | static_cast<unsigned char>(byte);
    return number;
}

/// Returns where the frame's body goes.
char* start_frame(ByteQueue& out, std::size_t size) {
    char* header = out.extend(frame_header_size + size);
    header[0] = static_cast<char>(size >> 8U);
    header[1] = static_cast<char>(size);
    return header + frame_header_size;
}

void release_if_large(std::string& empty) {
    if (empty.capacity() > idle_capacity) std::string{}.swap(empty);
}

/// What follows a MessagePack value's first byte.
struct Layout {
    /// The bytes of a length field, and the length itself if the first byte holds it.
    std::uint8_t length_size = 0;
    std::uint8_t length = 0;
    /// How many values each unit of length stands for; 0 if it counts bytes.
    std::uint8_t values_each = 0;
};

Layout layout_of(std::uint8_t first) {
    // From 0xc0 on. Extension types count as one byte, and `unpack` then refuses them by name.
    constexpr std::array<Layout, 32> listed{{
        {},        {},        {},        {},             // nil, unused, false, true
        {1},       {2},       {4},                       // bytes
        {},        {},        {},                        // extensions
        {0, 4},    {0, 8},                               // reals
        {0, 1},    {0, 2},    {0, 4},    {0, 8},         // unsigned
        {0, 1},    {0, 2},    {0, 4},    {0, 8},         // signed
        {},        {},        {},        {},        {},  // extensions
        {1},       {2},       {4},                       // text
        {2, 0, 1}, {4, 0, 1}, {2, 0, 2}, {4, 0, 2},      // lists, maps
    }};
    const auto low_bits = [&](unsigned mask) { return static_cast<std::uint8_t>(first & mask); };
    if (first < 0x80 || first >= 0xe0) return {};
    if (first < 0x90) return {0, low_bits(0x0f), 2};
    if (first < 0xa0) return {0, low_bits(0x0f), 1};
    if (first < 0xc0) return {0, low_bits(0x1f), 0};
    return listed.at(low_bits(0x1f));
}

}  // namespace

void write_start(std::string& out, Tag tag, std::size_t items) {
    pack_list_header(1 + items, out);
    pack(static_cast<int>(tag), out);
}

void write(std::string& out, Tag tag, std::initializer_list<View> items) {
    write_start(out, tag, items.size());
    for (const View item : items) pack(item, out);
}

Tag tag_of(View message) {
    if (message.at(0).as_int() >= first_property_number) return Tag::set;
    return static_cast<Tag>(decode<std::uint8_t>(message.at(0)));
}

void ByteQueue::append(std::string_view more) {
    compact();
    bytes_.append(more);
}

char* ByteQueue::extend(std::size_t count) {
    compact();
    bytes_.resize(bytes_.size() + count);
    return bytes_.data() + (bytes_.size() - count);
}

void ByteQueue::trim() {
    if (!empty()) return;
    compact();
    release_if_large(bytes_);
}

void ByteQueue::compact() {
    // Moves no more bytes than were consumed, so that the cost stays linear.
    if (consumed_ < size()) return;
    bytes_.erase(0, consumed_);
    consumed_ = 0;
}

void write_frame(ByteQueue& out, std::string_view body) {
    std::ranges::copy(body, start_frame(out, body.size()));
}

std::optional<std::string_view> take_frame(ByteQueue& in, std::size_t limit) {
    const std::string_view bytes = in.view();
    if (bytes.size() < frame_header_size) return std::nullopt;
    const std::size_t size = big_endian(bytes.substr(0, frame_header_size));
    if (size > limit) {
        refuse("bad_frame", "a frame claims ", size, " bytes, and the limit here is ", limit);
    }
    if (bytes.size() < frame_header_size + size) return std::nullopt;
    in.consume(frame_header_size + size);
    return bytes.substr(frame_header_size, size);
}

std::size_t Splitter::measure(std::string_view bytes, std::size_t limit) {
    while (values_left_ > 0 && scanned_ < bytes.size()) {
        const Layout layout = layout_of(static_cast<std::uint8_t>(bytes[scanned_]));
        const std::string_view field = bytes.substr(scanned_ + 1, layout.length_size);
        if (field.size() < layout.length_size) return 0;
        const std::uint64_t length = layout.length + big_endian(field);
        scanned_ += 1 + field.size() + (layout.values_each == 0 ? length : 0);
        values_left_ = values_left_ - 1 + length * layout.values_each;
        if (scanned_ + values_left_ > limit) {
            refuse("too_large", "a message claims at least ", scanned_ + values_left_,
                   " bytes, and the limit is ", limit);
        }
    }
    if (values_left_ > 0 || scanned_ > bytes.size()) return 0;
    return std::exchange(*this, {}).scanned_;
}

bool Stream::open_frame() {
    const auto frame = take_frame(received, noise::max_message_size);
    if (!frame) return false;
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

void Stream::seal() {
    for (std::size_t at = 0; at < queued.size(); at += max_plain_size) {
        const std::string_view part = std::string_view{queued}.substr(at, max_plain_size);
        session.sending.seal(part, start_frame(unsent, part.size() + noise::tag_size));
    }
    queued.clear();
    release_if_large(queued);
}

void Stream::trim() {
    received.trim();
    opened.trim();
    unsent.trim();
}

}  // namespace strake::wire
