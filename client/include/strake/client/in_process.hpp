// Reaches a server that this program hosts, with no port.
#pragma once

#include <strake/endpoint.hpp>

namespace strake::client {

/// `server` is an EmbeddedServer (link strake::embedded), and must outlive the endpoint's clients.
template <class Server>
wire::Endpoint in_process(Server& server) {
    return {{},
            noise::Key::from(from_hex(server.call("networking.public_key").as_text())),
            wire::Transport::in_process,
            [&server](int socket) { server.call("networking.adopt", {socket}); }};
}

}  // namespace strake::client
