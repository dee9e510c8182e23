#include <algorithm>

#include <strake/internal/udp.hpp>

#include "big_endian.hpp"

namespace strake::udp {
namespace {

constexpr std::size_t number_size = 4;
constexpr std::size_t line_header_size = 2 * number_size;
constexpr std::size_t signed_size = Opening::name_size + number_size + 1;
/// Acknowledgements ride with data, and go alone only for this much.
constexpr std::int64_t report_after = 4096;

std::string signed_part(std::string_view name, std::int64_t attempt, bool fresh) {
    std::string bytes{name};
    bytes.resize(signed_size, fresh ? '\1' : '\0');
    wire::write_big_endian(static_cast<std::uint64_t>(attempt), number_size,
                           &bytes[Opening::name_size]);
    return bytes;
}

/// How far an offset, of which a packet has the low 32 bits, lies after `base`.
std::int64_t distance(std::int64_t base, std::string_view low_bits) {
    return static_cast<std::int32_t>(wire::read_big_endian(low_bits) -
                                     static_cast<std::uint64_t>(base));
}

}  // namespace

std::optional<Opening> Opening::parse(std::string_view packet) {
    if (packet.size() != signed_size + noise::key_size) return std::nullopt;
    return Opening{
        std::string{packet.substr(0, name_size)},
        static_cast<std::int64_t>(wire::read_big_endian(packet.substr(name_size, number_size))),
        packet[signed_size - 1] != 0, noise::Key::from(packet.substr(signed_size))};
}

Line Line::for_client() {
    return {{noise::random_bytes(Opening::name_size)},
            noise::Key::from(noise::random_bytes(noise::key_size))};
}

std::string Line::open() {
    const std::string start = signed_part(name.data, ++attempt, fresh());
    return cat(start, noise::hmac(token, start).bytes());
}

bool Line::admits(const Opening& opening) const {
    const std::string start = signed_part(name.data, opening.attempt, opening.fresh);
    return noise::same_secret(noise::hmac(token, start), opening.proof) &&
           opening.attempt > attempt;
}

void Line::rewind() {
    in_flight = 0;
    owes_report = reported > 0;
}

void Line::take(std::string_view packet, wire::Stream& stream) {
    if (packet.size() < line_header_size) refuse("bad_frame", "a packet lacks its header");
    const std::int64_t repeated = -distance(received, packet.substr(0, number_size));
    const std::int64_t confirmed = distance(acknowledged, packet.substr(number_size, number_size));
    if (repeated < 0) refuse("bad_frame", "a packet skips ", -repeated, " bytes");
    if (confirmed < 0 || static_cast<std::size_t>(confirmed) > stream.unsent.size()) {
        refuse("bad_frame", "a packet acknowledges bytes that are not awaiting it");
    }
    packet.remove_prefix(
        std::min(packet.size(), line_header_size + static_cast<std::size_t>(repeated)));
    if (static_cast<std::size_t>(received - reported) + packet.size() > window) {
        refuse("bad_frame", "more than ", window, " bytes were sent without acknowledgement");
    }
    stream.unsent.consume(static_cast<std::size_t>(confirmed));
    in_flight -= std::min(in_flight, static_cast<std::size_t>(confirmed));
    acknowledged += confirmed;
    stream.received.append(packet);
    received += std::ssize(packet);
}

std::optional<std::string> Line::next_packet(const wire::Stream& stream, bool reading) {
    const std::string_view part = stream.unsent.view().substr(0, window).substr(
        in_flight, max_packet_size - line_header_size);
    if (reading && received - reported >= report_after) owes_report = true;
    if (part.empty() && !owes_report) return std::nullopt;
    if (reading) reported = received;
    owes_report = false;

    std::string packet(line_header_size, '\0');
    wire::write_big_endian(static_cast<std::uint64_t>(acknowledged) + in_flight, number_size,
                           packet.data());
    wire::write_big_endian(static_cast<std::uint64_t>(reported), number_size, &packet[number_size]);
    packet += part;
    in_flight += part.size();
    return packet;
}

void Line::send(Host& host, std::size_t peer, const wire::Stream& stream, bool reading) {
    // The window alone would not stop a peer that acknowledges here but not to ENet.
    while (host.held(peer) < 2 * window) {
        const auto packet = next_packet(stream, reading);
        if (!packet) return;
        host.send(peer, *packet);
    }
}

}  // namespace strake::udp
