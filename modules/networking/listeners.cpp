#include "listeners.hpp"

#include <strake/internal/udp.hpp>

namespace strake::networking {
namespace {

/// A port that is free for TCP may be taken for UDP.
constexpr int max_port_tries = 32;

struct SharedPort {
    Descriptor stream;
    Descriptor datagram;
};

SharedPort open_port(const Listening& wanted, tcp::Address address) {
    SharedPort port;
    if (wanted.accepts(wire::Transport::tcp) || wanted.accepts(wire::Transport::websocket)) {
        port.stream = tcp::listen(address);
        address.port = tcp::local_address(port.stream.get()).port;
    }
    if (address.host == "::") address.host = "0.0.0.0";
    // ENet has no IPv6, and there its clients fall back to TCP.
    const bool falls_back = port.stream && address.host.find(':') != std::string::npos;
    if (wanted.accepts(wire::Transport::udp) && !falls_back) port.datagram = udp::bind(address);
    return port;
}

SharedPort find_port(const Listening& wanted, bool any_ports) {
    const tcp::Address address = any_ports ? tcp::Address{wanted.address.host, 0} : wanted.address;
    for (int tries = 1;; ++tries) {
        try {
            return open_port(wanted, address);
        } catch (const Refusal& cause) {
            if (address.port == 0 && tries < max_port_tries) continue;
            refuse(cause.code(), cause.what(),
                   "; change networking.address or networking.port, or pass --any-ports");
        }
    }
}

Descriptor open_plain(const tcp::Address& address, bool any_ports) {
    try {
        return tcp::listen(any_ports ? tcp::Address{address.host, 0} : address);
    } catch (const Refusal& cause) {
        refuse(cause.code(), cause.what(),
               "; change networking.plain_address or networking.plain_port");
    }
}

}  // namespace

Listeners Listeners::open(const Listening& wanted, bool any_ports) {
    Descriptor unencrypted = wanted.plain ? open_plain(*wanted.plain, any_ports) : Descriptor{};
    SharedPort port = find_port(wanted, any_ports);
    return {port.stream.release(), port.datagram.release(), unencrypted.release()};
}

void Listeners::close() const {
    for (const int number : {stream, datagram, plain}) const Descriptor closing{number};
}

std::map<std::string, std::string> Listeners::addresses(const Listening& wanted) const {
    std::map<std::string, std::string> out;
    const auto add = [&](wire::Transport transport, int socket) {
        if (socket >= 0) out.emplace(name_of(transport), tcp::local_address(socket).text());
    };
    for (const wire::Transport transport : wanted.transports) {
        add(transport, transport == wire::Transport::udp ? datagram : stream);
    }
    add(wire::Transport::plain_websocket, plain);
    return out;
}

}  // namespace strake::networking
