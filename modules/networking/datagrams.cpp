#include "datagrams.hpp"

#include <algorithm>
#include <utility>

#include "admission.hpp"

namespace strake::networking {
namespace {

constexpr Micros time_to_open = 10 * one_second;
/// By then ENet has given up on every connection that is half made.
constexpr Micros enet_timeout = 60 * one_second;

}  // namespace

void Datagrams::remove(Link& link) {
    named_.erase(link.line.name.data);
    if (!link.peer || !host_) return;
    const std::size_t peer = *link.peer;
    const bool greeted = link.stream.session.sending.nonce > 0;
    detach(peer);
    if (greeted) {
        // A disconnect would make the client's ENet discard the last message.
        host_->flush();
        host_->forget(peer);
    } else {
        host_->disconnect(peer, udp::Ending::refused);
    }
}

void Datagrams::write(Link& link) {
    if (!link.peer || !host_) return;
    const std::size_t before = host_->held(*link.peer);
    link.line.send(*host_, *link.peer, link.stream, !link.held_back);
    const std::size_t after = host_->held(*link.peer);
    if (after != before) unsent_ = true;
    if (after > before) bytes_.sent += after - before;
}

void Datagrams::send() {
    // Each flush looks at every one of ENet's peers, so there is one for all links.
    if (host_ && std::exchange(unsent_, false)) host_->flush();
}

void Datagrams::receive() {
    if (!host_) {
        const std::size_t peers = std::min(udp::max_peers, settings_.max_connections + max_surplus);
        const bool exempt =
            tcp::is_loopback(settings_.listening.address.host) && !settings_.limit_loopback;
        // A client that resumes has two for a moment.
        const std::size_t per_address = (2 * settings_.max_connections_per_address) + 1;
        host_.emplace(socket_, peers, exempt ? peers : per_address);
        carried_.resize(peers);
    }
    received_at_ = real_time();
    drain();
}

bool Datagrams::active(Micros now) const {
    return host_ && now - received_at_ < enet_timeout;
}

void Datagrams::sweep(Micros now) {
    if (!host_) return;
    drain();
    std::erase_if(unopened_, [&](const auto& entry) {
        const bool late = now - entry.second > time_to_open;
        if (late) host_->disconnect(entry.first, udp::Ending::resume);
        return late;
    });
}

void Datagrams::dismiss() {
    if (!host_) return;
    for (std::size_t peer = 0; peer < carried_.size(); ++peer) {
        detach(peer);
        host_->disconnect(peer, udp::Ending::resume);
    }
}

void Datagrams::drain() {
    using Kind = udp::Host::Event::Kind;
    if (!host_) return;
    host_->service();
    while (const auto event = host_->next()) {
        if (event->kind == Kind::packet) {
            take(event->peer, event->packet);
            continue;
        }
        detach(event->peer);
        if (event->kind == Kind::connected) unopened_[event->peer] = real_time();
    }
}

void Datagrams::take(std::size_t peer, std::string_view packet) {
    bytes_.received += packet.size();
    Link* link = carried_.at(peer);
    if (link == nullptr) {
        open(peer, packet);
        return;
    }
    if (packet == udp::hang_up) {
        handlers_.hung_up(*link);
        return;
    }
    try {
        link->line.take(packet, link->stream);
    } catch (const Refusal& cause) {
        handlers_.failed(*link, cause);
        return;
    }
    handlers_.heard(*link);
}

void Datagrams::open(std::size_t peer, std::string_view packet) {
    if (!host_) return;
    unopened_.erase(peer);
    const auto opening = udp::Opening::parse(packet);
    Link* link = opening ? link_for(host_->address(peer), *opening) : nullptr;
    if (!opening || link == nullptr) {
        host_->disconnect(peer, udp::Ending::refused);
        return;
    }
    if (const auto earlier = link->peer) {
        detach(*earlier);
        host_->forget(*earlier);
    }
    carried_.at(peer) = link;
    link->peer = peer;
    link->line.attempt = opening->attempt;
    link->line.rewind();
    handlers_.heard(*link);
}

Link* Datagrams::link_for(std::string address, const udp::Opening& opening) {
    if (const auto found = named_.find(opening.name); found != named_.end()) {
        Link* link = found->second;
        // The token comes with the handshake, before which there is nothing to take over.
        return link->stage == Stage::handshake || link->line.admits(opening) ? link : nullptr;
    }
    if (!opening.fresh) return nullptr;
    Link link;
    link.transport = wire::Transport::udp;
    link.address = std::move(address);
    link.line.name = {opening.name};
    return handlers_.admit(std::move(link));
}

void Datagrams::detach(std::size_t peer) {
    unopened_.erase(peer);
    if (Link* link = std::exchange(carried_.at(peer), nullptr)) link->peer.reset();
}

}  // namespace strake::networking
