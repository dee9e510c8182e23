#include <array>
#include <utility>

#include <strake/internal/wire.hpp>
#include <strake/msgpack.hpp>

#include "big_endian.hpp"

namespace strake::wire {
namespace {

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

void ByteQueue::trim(std::size_t kept) {
    if (!empty()) return;
    compact();
    if (bytes_.capacity() > kept) std::string{}.swap(bytes_);
}

void ByteQueue::compact() {
    // Moves no more bytes than were consumed, so that the cost stays linear.
    if (consumed_ < size()) return;
    bytes_.erase(0, consumed_);
    consumed_ = 0;
}

std::size_t Splitter::measure(std::string_view bytes, std::size_t limit) {
    while (values_left_ > 0 && scanned_ < bytes.size()) {
        const Layout layout = layout_of(static_cast<std::uint8_t>(bytes[scanned_]));
        const std::string_view field = bytes.substr(scanned_ + 1, layout.length_size);
        if (field.size() < layout.length_size) return 0;
        const std::uint64_t length = layout.length + read_big_endian(field);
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

}  // namespace strake::wire
