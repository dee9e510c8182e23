// The UDP socket: which ENet connection carries which link.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "state.hpp"

namespace strake::networking {

/// A link outlives its ENet connection: its client comes back with the token, on another.
class Datagrams {
public:
    struct Handlers {
        /// Returns where the new link is kept, or null if it is turned away.
        std::function<Link*(Link)> admit;
        /// The link has input, acknowledgements or a new ENet connection.
        std::function<void(Link&)> heard;
        std::function<void(Link&)> hung_up;
        std::function<void(Link&, const Refusal&)> failed;
    };

    /// It does not own the socket, which may be -1.
    Datagrams(int socket, const Settings& settings, ByteCounts& bytes, Handlers handlers)
        : socket_(socket), settings_(settings), bytes_(bytes), handlers_(std::move(handlers)) {}

    /// Makes a link known by its name.
    void add(Link& link) { named_[link.line.name.data] = &link; }
    void remove(Link& link);
    /// Queues what the link has sealed, for `send`.
    void write(Link& link);
    void send();

    /// Reads the socket and calls the handlers.
    void receive();
    /// Whether ENet may have timers running, for which `sweep` must be called.
    bool active(Micros now) const;
    void sweep(Micros now);
    /// Tells every client to resume.
    void dismiss();

private:
    void drain();
    void take(std::size_t peer, std::string_view packet);
    void open(std::size_t peer, std::string_view packet);
    Link* link_for(std::string address, const udp::Opening& opening);
    void detach(std::size_t peer);

    int socket_;
    const Settings& settings_;
    ByteCounts& bytes_;
    Handlers handlers_;
    /// Made at the first datagram, since it takes 2 MB.
    std::optional<udp::Host> host_;
    std::vector<Link*> carried_;
    std::map<std::string, Link*> named_;
    /// When each ENet connection that has sent no opening was made.
    std::map<std::size_t, Micros> unopened_;
    Micros received_at_ = 0;
    bool unsent_ = false;
};

}  // namespace strake::networking
