// WebSocket (RFC 6455) as functions over bytes, which keep no state. Link strake::wire.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <strake/internal/wire.hpp>

namespace strake::websocket {

enum class Opcode : std::uint8_t {
    continuation = 0,
    text = 1,
    binary = 2,
    close = 8,
    ping = 9,
    pong = 10
};

struct Frame {
    Opcode opcode = Opcode::binary;
    bool last = true;
    std::string_view payload{};
};

/// Consumes a frame if all of it has come, and unmasks it in place. A client's frames are masked,
/// and a server's are not. Refuses with `bad_frame` as soon as the header is wrong.
std::optional<Frame> take_frame(wire::ByteQueue& in, bool masked, std::size_t limit);
/// The payload has at most 65,535 bytes.
void write_frame(wire::ByteQueue& out, const Frame& frame, bool masked);
/// Appends a server's binary frame, and returns its payload for the caller to fill.
char* start_frame(wire::ByteQueue& out, std::size_t size);

/// Of an HTTP request or response.
inline constexpr std::size_t max_upgrade_size = 8192;

struct Upgrade {
    std::string key;
    /// The last entry of X-Forwarded-For, which is the one that the nearest proxy wrote.
    std::string forwarded_for;
};

std::string make_key();
std::string request(std::string_view host, std::string_view key);
/// Consumes a request if all of it has come. Refuses with `bad_upgrade`.
std::optional<Upgrade> take_request(wire::ByteQueue& in);
std::string acceptance(std::string_view key);
std::string rejection(std::string_view why);
/// Consumes an acceptance if all of it has come. Refuses anything else with `bad_upgrade`.
bool take_acceptance(wire::ByteQueue& in, std::string_view key);

}  // namespace strake::websocket
