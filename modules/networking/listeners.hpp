// The sockets on which clients arrive.
#pragma once

#include <map>
#include <string>
#include <tuple>

#include "settings.hpp"

namespace strake::networking {

/// Descriptors, or -1. Plain data: nothing is closed but by `close`.
struct Listeners {
    /// TCP and WebSocket, which a connection's first byte tells apart.
    int stream = -1;
    int datagram = -1;
    int plain = -1;

    /// All or none. Refuses with `cannot_listen`.
    static Listeners open(const Listening& wanted, bool any_ports);
    void close() const;
    /// By the name of each transport that is served.
    std::map<std::string, std::string> addresses(const Listening& wanted) const;

    static constexpr auto fields =
        std::tuple{Field{"stream", &Listeners::stream}, Field{"datagram", &Listeners::datagram},
                   Field{"plain", &Listeners::plain}};
};

}  // namespace strake::networking
