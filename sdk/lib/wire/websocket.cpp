#include <algorithm>

#include <strake/internal/websocket.hpp>

#include "big_endian.hpp"

namespace strake::websocket {
namespace {

constexpr unsigned last_bit = 0x80;
constexpr unsigned reserved_bits = 0x70;
constexpr unsigned opcode_bits = 0x0f;
constexpr unsigned masked_bit = 0x80;
constexpr unsigned length_bits = 0x7f;
constexpr std::size_t max_short_length = 125;
constexpr std::size_t two_byte_length = 126;
constexpr std::size_t mask_size = 4;

void apply_mask(const char* mask, char* payload, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) {
        payload[i] = static_cast<char>(payload[i] ^ mask[i % mask_size]);
    }
}

/// Returns what follows the length: the mask, if any, and the payload.
char* write_header(wire::ByteQueue& out, const Frame& frame, std::size_t size, bool masked) {
    const std::size_t extra = size > max_short_length ? 2 : 0;
    char* header = out.extend(2 + extra + (masked ? mask_size : 0) + size);
    header[0] =
        static_cast<char>((frame.last ? last_bit : 0) | static_cast<unsigned>(frame.opcode));
    header[1] = static_cast<char>((masked ? masked_bit : 0) | std::min(size, two_byte_length));
    wire::write_big_endian(size, extra, header + 2);
    return header + 2 + extra;
}

void check_header(unsigned first, unsigned second, bool masked) {
    const auto opcode = static_cast<Opcode>(first & opcode_bits);
    if ((first & reserved_bits) != 0 || opcode > Opcode::pong ||
        (opcode > Opcode::binary && opcode < Opcode::close)) {
        refuse("bad_frame", "a WebSocket frame has a reserved bit or opcode");
    }
    if (((second & masked_bit) != 0) != masked) {
        refuse("bad_frame", "a client must mask its WebSocket frames, and a server must not");
    }
    if (opcode >= Opcode::close &&
        ((first & last_bit) == 0 || (second & length_bits) > max_short_length)) {
        refuse("bad_frame", "a WebSocket control frame is in one piece of at most ",
               max_short_length, " bytes");
    }
}

}  // namespace

std::optional<Frame> take_frame(wire::ByteQueue& in, bool masked, std::size_t limit) {
    const std::string_view bytes = in.view();
    if (bytes.size() < 2) return std::nullopt;
    const unsigned first = static_cast<unsigned char>(bytes[0]);
    const unsigned second = static_cast<unsigned char>(bytes[1]);
    check_header(first, second, masked);

    std::size_t size = second & length_bits;
    std::size_t start = 2;
    if (size > max_short_length) {
        const std::size_t extra = size == two_byte_length ? 2 : 8;
        if (bytes.size() < start + extra) return std::nullopt;
        size = wire::read_big_endian(bytes.substr(start, extra));
        start += extra;
    }
    if (size > limit) {
        refuse("bad_frame", "a frame claims ", size, " bytes, and the limit here is ", limit);
    }
    if (masked) start += mask_size;
    if (bytes.size() < start + size) return std::nullopt;
    if (masked) apply_mask(in.data() + start - mask_size, in.data() + start, size);
    in.consume(start + size);
    return Frame{static_cast<Opcode>(first & opcode_bits), (first & last_bit) != 0,
                 bytes.substr(start, size)};
}

void write_frame(wire::ByteQueue& out, const Frame& frame, bool masked) {
    char* const rest = write_header(out, frame, frame.payload.size(), masked);
    char* const payload = masked ? rest + mask_size : rest;
    std::ranges::copy(frame.payload, payload);
    if (!masked) return;
    std::ranges::copy(noise::random_bytes(mask_size), rest);
    apply_mask(rest, payload, frame.payload.size());
}

char* start_frame(wire::ByteQueue& out, std::size_t size) {
    return write_header(out, {}, size, false);
}

}  // namespace strake::websocket
