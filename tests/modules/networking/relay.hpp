// A bad network between one UDP client and the server.
#pragma once

#include <random>
#include <string>

#include <netinet/in.h>

#include <strake/internal/tcp.hpp>

namespace edge {

class Relay {
public:
    explicit Relay(const strake::tcp::Address& server);

    strake::tcp::Address address() const { return strake::tcp::local_address(front_.get()); }
    /// Passes on what is waiting in both directions.
    void pump();
    /// Of a hundred datagrams, so many are lost, and as many again are doubled.
    void set_loss(unsigned percent) { loss_ = percent; }
    /// Loses all that the server has sent so far.
    void lose_replies();
    /// The server sees another port from now on, as after a router has forgotten the client.
    void change_port();

private:
    int copies();

    strake::tcp::Address server_;
    strake::Descriptor front_;
    strake::Descriptor back_;
    sockaddr_in client_{};
    std::mt19937 random_{5};
    unsigned loss_ = 0;
};

}  // namespace edge
