#include "relay.hpp"

#include <array>

#include <sys/socket.h>

#include <strake/internal/udp.hpp>

namespace edge {
namespace {
using Datagram = std::array<char, 4096>;
}  // namespace

Relay::Relay(const strake::tcp::Address& server)
    : server_(server), front_(strake::udp::bind({"127.0.0.1", 0})) {
    change_port();
}

void Relay::pump() {
    Datagram bytes{};
    const auto pass = [&](int socket, ssize_t size, const sockaddr_in& to) {
        for (int left = copies(); left > 0; --left) {
            ::sendto(socket, bytes.data(), static_cast<std::size_t>(size), 0,
                     reinterpret_cast<const sockaddr*>(&to), sizeof to);
        }
    };
    const sockaddr_in server{AF_INET, htons(server_.port), {htonl(INADDR_LOOPBACK)}, {}};
    while (true) {
        sockaddr_in from{};
        socklen_t length = sizeof from;
        const ssize_t size = ::recvfrom(front_.get(), bytes.data(), bytes.size(), 0,
                                        reinterpret_cast<sockaddr*>(&from), &length);
        if (size < 0) break;
        // Like a router, it gives each of the client's ports one of its own.
        if (from.sin_port != client_.sin_port) change_port();
        client_ = from;
        pass(back_.get(), size, server);
    }
    for (ssize_t size = 0; (size = ::recv(back_.get(), bytes.data(), bytes.size(), 0)) >= 0;) {
        pass(front_.get(), size, client_);
    }
}

void Relay::lose_replies() {
    Datagram bytes{};
    while (::recv(back_.get(), bytes.data(), bytes.size(), 0) >= 0) {
    }
}

void Relay::change_port() {
    back_ = strake::udp::bind({"127.0.0.1", 0});
}

int Relay::copies() {
    const auto roll = random_() % 100;
    if (roll < loss_) return 0;
    return roll < 2UL * loss_ ? 2 : 1;
}

}  // namespace edge
