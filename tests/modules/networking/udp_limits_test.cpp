// The limits that ENet keeps, met by a client that uses it directly.
#include <memory>

#include <enet/enet.h>

#include <strake/internal/udp.hpp>

#include "edge_fixture.hpp"

namespace edge {
namespace {

/// ENet connections from one socket.
class Crowd {
public:
    Crowd(Game& game, std::size_t size)
        : game_(game), host_(enet_host_create(nullptr, size, 1, 0, 0), &enet_host_destroy) {
        // So that no socket's buffer overflows.
        constexpr std::size_t at_once = 64;
        const tcp::Address server = game.endpoint().address;
        ENetAddress address{0, server.port};
        enet_address_set_host_ip(&address, server.host.c_str());
        for (std::size_t made = 1; made <= size; ++made) {
            enet_host_connect(host_.get(), &address, 1, 0);
            if (made % at_once != 0 && made < size) continue;
            until([&] { return connected_ == made; });
        }
        // The server drops packets until it has seen the connection complete, and so a ping too.
        enet_peer_ping(host_->peers);
        enet_host_flush(host_.get());
        until([&] { return enet_list_empty(&host_->peers->sentReliableCommands); });
    }

    /// On the first connection.
    void send(std::string_view packet, ENetPacketFlag flag) {
        ASSERT_EQ(
            enet_peer_send(host_->peers, 0, enet_packet_create(packet.data(), packet.size(), flag)),
            0);
        enet_host_flush(host_.get());
    }

    void until(const std::function<bool()>& condition) {
        game_.until([&] {
            for (ENetEvent event{}; enet_host_service(host_.get(), &event, 0) > 0;) {
                if (event.type == ENET_EVENT_TYPE_CONNECT) ++connected_;
                if (event.type == ENET_EVENT_TYPE_DISCONNECT) refused_ = true;
                enet_packet_destroy(event.packet);
            }
            return condition();
        });
    }

    bool refused() const { return refused_; }

private:
    Game& game_;
    std::unique_ptr<ENetHost, decltype(&enet_host_destroy)> host_;
    std::size_t connected_ = 0;
    bool refused_ = false;
};

void expect_tcp_after(std::size_t peers, const std::string& settings) {
    Tapped game{Transport::udp, settings};
    Client& first = game.connect();
    EXPECT_EQ(game.call(first, "tap.peer").as_text(), "127.0.0.1 udp");
    const Crowd others{game, peers - 1};
    wire::Endpoint server = game.endpoint();
    server.fall_back_after = Millis{100};
    EXPECT_EQ(game.call(game.connect(server), "tap.peer").as_text(), "127.0.0.1 tcp");
    EXPECT_EQ(game.call(first, "tap.peer").as_text(), "127.0.0.1 udp");
}

TEST(UdpLimits, AClientBeyondENetsLimitFallsBackToTcp) {
    expect_tcp_after(udp::max_peers, "flush_ms: 0");
}

TEST(UdpLimits, SoDoesOneBeyondItsAddressesShare) {
    expect_tcp_after(5, "limit_loopback: true, max_connections_per_address: 2");
}

/// Whether the server sees a first packet of this size, and so refuses it as no opening. If not, it
/// takes the opening that follows, which does not wait its turn.
bool is_seen(std::size_t size) {
    Game game;
    Crowd one{game, 1};
    one.send(std::string(size, 'x'), ENET_PACKET_FLAG_RELIABLE);
    one.send(udp::Line::for_client().open(), ENET_PACKET_FLAG_UNSEQUENCED);
    one.until(
        [&] { return one.refused() || game.world().admin("networking.connections").size() > 0; });
    return one.refused();
}

TEST(UdpLimits, AnOversizedPacketIsDropped) {
    EXPECT_TRUE(is_seen(udp::max_packet_size));
    EXPECT_FALSE(is_seen(udp::max_packet_size + 1));
}

}  // namespace
}  // namespace edge
