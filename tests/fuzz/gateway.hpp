// The networking module's own parts in front of a game, driven by the caller and not by a thread.
#pragma once

#include <array>

#include <strake/files.hpp>

#include "modules/networking/orders.hpp"

namespace strake::fuzz {

/// The two ends of a new socket pair, which do not block.
std::array<Descriptor, 2> socket_pair();

class Gateway {
    static const networking::Settings& settings();

    Host host_;
    Descriptor epoll_;
    networking::ByteCounts bytes_;
    networking::Datagrams datagrams_;

public:
    /// Takes over as a new version of the module does, and then owns the links' sockets.
    explicit Gateway(networking::State state);
    Gateway(const Gateway&) = delete;
    Gateway& operator=(const Gateway&) = delete;
    ~Gateway() = default;

    /// Serves every link, lets the game answer, and sends that. Fails if anything faults.
    void turn();
    /// Ends every link as if its client had quit.
    void close();

    networking::Links links;
    networking::Traffic traffic;
    networking::Orders orders;
};

}  // namespace strake::fuzz
