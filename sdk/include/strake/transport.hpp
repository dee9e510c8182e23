// The ways in which a client reaches a server, and the ways in which it is cut off.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace strake::wire {

enum class Transport : std::uint8_t { tcp, websocket, udp, in_process, plain_websocket };

constexpr std::array<std::string_view, 5> names_of(Transport /*any*/) {
    return {"tcp", "websocket", "udp", "in_process", "plain_websocket"};
}

constexpr std::string_view name_of(Transport transport) {
    return names_of(transport).at(static_cast<std::size_t>(transport));
}

/// Whether a connection that ended for this cause was merely dropped, so that its player may want
/// to resume. Any other was closed for good: by the client (`quit`), for bad input, or by the game.
constexpr bool is_drop(std::string_view cause) {
    return cause == "peer_closed" || cause == "connection_lost" || cause == "idle_timeout" ||
           cause == "too_slow" || cause == "closed_during_login";
}

}  // namespace strake::wire
