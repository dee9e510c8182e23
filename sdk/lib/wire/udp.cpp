#include <array>
#include <cerrno>
#include <new>
#include <system_error>
#include <vector>

#include <arpa/inet.h>
#include <enet/enet.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <strake/internal/udp.hpp>

namespace strake::udp {
namespace {

/// Every client of a swapped server comes back in the same moment.
constexpr int server_buffer_size = 4 << 20;
constexpr int client_buffer_size = 4 * window;
/// What ENet spends on a packet besides its bytes.
constexpr std::size_t packet_overhead = 128;
/// One pass of ENet's takes this many datagrams at most, and gives up at the first error.
constexpr unsigned datagrams_per_pass = 256;
constexpr int max_passes = 16;

// In milliseconds. A client that is not acknowledged resumes soon, and so the server need not ping.
constexpr unsigned first_round_trip_guess = 200;
constexpr unsigned client_min_timeout = 2000;
constexpr unsigned client_max_timeout = 4000;
constexpr unsigned client_ping_interval = 1000;
constexpr unsigned server_ping_interval = 30'000;

Descriptor open_datagram_socket(int buffer_size) {
    Descriptor socket{::socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)};
    if (!socket) return socket;
    for (const int option : {SO_RCVBUF, SO_SNDBUF}) {
        ::setsockopt(socket.get(), SOL_SOCKET, option, &buffer_size, sizeof buffer_size);
    }
    return socket;
}

sockaddr_in socket_address(const tcp::Address& address, std::string_view failure_code) {
    sockaddr_in out{AF_INET, htons(address.port), {}, {}};
    if (::inet_pton(AF_INET, address.host.c_str(), &out.sin_addr) != 1) {
        refuse(failure_code, "UDP needs an IPv4 address, not ", printable(address.host));
    }
    return out;
}

std::string dotted(const void* address) {
    std::array<char, INET_ADDRSTRLEN> text{};
    ::inet_ntop(AF_INET, address, text.data(), text.size());
    return text.data();
}

}  // namespace

Descriptor bind(const tcp::Address& address) {
    const sockaddr_in where = socket_address(address, "cannot_listen");
    Descriptor socket = open_datagram_socket(server_buffer_size);
    if (!socket ||
        ::bind(socket.get(), reinterpret_cast<const sockaddr*>(&where), sizeof where) != 0) {
        const std::string cause = error_text(errno);
        refuse("cannot_listen", "cannot listen for UDP on ", address.text(), ": ", cause);
    }
    return socket;
}

tcp::Address resolve(const tcp::Address& address) {
    ENetAddress found{};
    if (enet_address_set_host(&found, address.host.c_str()) != 0) {
        refuse("unreachable", "'", printable(address.host), "' has no IPv4 address");
    }
    return {dotted(&found.host), address.port};
}

struct Host::Parts {
    /// Destroying the host frees its packets, which count themselves out of this.
    std::vector<std::size_t> held;
    std::unique_ptr<ENetHost, decltype(&enet_host_destroy)> host{nullptr, &enet_host_destroy};
    std::unique_ptr<ENetPacket, decltype(&enet_packet_destroy)> packet{nullptr,
                                                                       &enet_packet_destroy};
    bool serving = false;

    /// False with the cause in `errno`. ENet insists on making a socket, which ours replaces.
    bool create(int socket, std::size_t peers) {
        held.resize(peers);
        host.reset(enet_host_create(nullptr, peers, 1, 0, 0));
        if (!host || ::dup3(socket, host->socket, O_CLOEXEC) < 0) return false;
        host->maximumPacketSize = max_packet_size;
        host->maximumWaitingData = 4 * window;
        // Its own is the time in seconds, and connection ids count up from it.
        host->randomSeed =
            static_cast<enet_uint32>(Name::hash_of(noise::random_bytes(sizeof(enet_uint32))));
        return true;
    }
    ENetPeer* peer(std::size_t number) const { return host->peers + number; }
};

Host::Host(int socket, std::size_t peers, std::size_t peers_per_address)
    : parts_(std::make_unique<Parts>()) {
    if (!parts_->create(socket, peers)) {
        throw std::system_error(errno, std::generic_category(), "cannot serve UDP");
    }
    parts_->host->duplicatePeers = peers_per_address;
    parts_->serving = true;
}

Host::Host(const tcp::Address& server) : parts_(std::make_unique<Parts>()) {
    const sockaddr_in where = socket_address(server, "unreachable");
    // Only a connected socket hears that the port is closed.
    const Descriptor socket = open_datagram_socket(client_buffer_size);
    if (!socket ||
        ::connect(socket.get(), reinterpret_cast<const sockaddr*>(&where), sizeof where) != 0 ||
        !parts_->create(socket.get(), 1)) {
        const std::string cause = error_text(errno);
        refuse("unreachable", "cannot connect to ", server.text(), ": ", cause);
    }
    const ENetAddress address{where.sin_addr.s_addr, server.port};
    ENetPeer* peer = enet_host_connect(parts_->host.get(), &address, 1, 0);
    if (peer == nullptr) throw std::bad_alloc{};
    peer->roundTripTime = first_round_trip_guess;
    enet_peer_timeout(peer, 0, client_min_timeout, client_max_timeout);
    enet_peer_ping_interval(peer, client_ping_interval);
    flush();
}

Host::~Host() = default;

int Host::descriptor() const {
    return parts_->host->socket;
}

bool Host::service() {
    ENetHost& host = *parts_->host;
    bool listening = true;
    for (int pass = 0; pass < max_passes; ++pass) {
        host.totalReceivedPackets = 0;
        errno = 0;
        const bool failed = enet_host_service(&host, nullptr, 0) < 0;
        if (failed && errno == ECONNREFUSED) listening = false;
        if (!failed && host.totalReceivedPackets < datagrams_per_pass) break;
    }
    return listening;
}

std::optional<Host::Event> Host::next() {
    ENetEvent found{};
    const bool any = enet_host_check_events(parts_->host.get(), &found) > 0;
    parts_->packet.reset(any ? found.packet : nullptr);
    if (!any) return std::nullopt;
    Event event{.peer = found.peer->incomingPeerID};
    if (found.type == ENET_EVENT_TYPE_RECEIVE) {
        event.packet = {reinterpret_cast<const char*>(found.packet->data),
                        found.packet->dataLength};
    } else if (found.type == ENET_EVENT_TYPE_CONNECT) {
        event.kind = Event::Kind::connected;
        if (parts_->serving) enet_peer_ping_interval(found.peer, server_ping_interval);
    } else {
        event.kind = Event::Kind::ended;
        if (found.data != 0) event.ending = Ending::refused;
    }
    return event;
}

void Host::send(std::size_t peer, std::string_view packet) {
    ENetPacket* made = enet_packet_create(packet.data(), packet.size(), ENET_PACKET_FLAG_RELIABLE);
    if (made == nullptr) throw std::bad_alloc{};
    parts_->held.at(peer) += packet.size() + packet_overhead;
    made->userData = &parts_->held[peer];
    made->freeCallback = [](ENetPacket* freed) {
        *static_cast<std::size_t*>(freed->userData) -= freed->dataLength + packet_overhead;
    };
    // It fails if the connection has ended, of which an event is still to tell.
    if (enet_peer_send(parts_->peer(peer), 0, made) != 0) enet_packet_destroy(made);
}

void Host::flush() {
    enet_host_flush(parts_->host.get());
}

std::size_t Host::held(std::size_t peer) const {
    return parts_->held.at(peer);
}

std::string Host::address(std::size_t peer) const {
    return dotted(&parts_->peer(peer)->address.host);
}

void Host::disconnect(std::size_t peer, Ending ending) {
    enet_peer_disconnect_now(parts_->peer(peer), static_cast<enet_uint32>(ending));
}

void Host::forget(std::size_t peer) {
    enet_peer_reset(parts_->peer(peer));
}

}  // namespace strake::udp
