// How a client finds a server. Link strake::wire.
#pragma once

#include <functional>
#include <string>

#include <strake/address.hpp>
#include <strake/key.hpp>
#include <strake/transport.hpp>

namespace strake::wire {

/// Where a server is, the key by which it proves who it is, and how to get there.
struct Endpoint {
    /// TCP, WebSocket and UDP share it.
    tcp::Address address;
    noise::Key key;
    /// `udp` falls back to `tcp`.
    Transport transport = Transport::tcp;
    /// For `in_process`: passes a socket to `networking::adopt` in the server that this program
    /// hosts. Unless it throws, the socket is the server's.
    std::function<void(int socket)> adopt{};
    /// How long `udp` may go unanswered before `tcp` is tried.
    Millis fall_back_after{2000};

    /// The same server by another transport.
    Endpoint over(Transport other) const { return {address, key, other, adopt, fall_back_after}; }

    /// The file in a data folder that names the endpoint while the server listens.
    static std::string path_in(const std::string& data_folder);
    /// Refuses with `unreachable` if there is no such file.
    static Endpoint read(const std::string& data_folder);
    void write(const std::string& data_folder) const;
};

}  // namespace strake::wire
