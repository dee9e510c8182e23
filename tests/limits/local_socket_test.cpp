#include <deque>

#include <gmock/gmock.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <strake/testing.hpp>

#include "kernel/admin/backlogs.hpp"
#include "kernel/admin/endpoint.hpp"
#include "kernel/admin/local_peer.hpp"
#include "kernel/admin_client.hpp"
#include "support/memory_cap.hpp"
#include "support/process.hpp"

namespace limits {
namespace {

using namespace strake;
using namespace std::string_literals;
using kernel::LocalPeer;
using Frames = std::vector<std::string>;

constexpr std::size_t largest_request = kernel::AdminEndpoint::max_request;

class LocalSocket : public ::testing::Test {
protected:
    Descriptor connect_and_send(const std::string& bytes) const {
        Descriptor socket{::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)};
        const SocketPath path{data, "admin.sock"};
        sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
        path.get().copy(address.sun_path, sizeof address.sun_path - 1);
        EXPECT_EQ(::connect(socket.get(), reinterpret_cast<sockaddr*>(&address), sizeof address),
                  0);
        // The server may hang up on the way.
        ::send(socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
        return socket;
    }

    strake::testing::TempFolder folder;
    strake::testing::World world{folder, "modules: {}"};
    std::string data = folder / "data";
};

bool has_ended(const Descriptor& socket) {
    std::array<char, 256> ignored{};
    return ::recv(socket.get(), ignored.data(), ignored.size(), MSG_DONTWAIT) == 0;
}

TEST_F(LocalSocket, RefusesAMessageOfEndlessFramesBeforeItsEnd) {
    support::AdminClient client{data};
    client.send_copies(std::string(largest_request, 'x'),
                       2 * support::memory_cap / largest_request);
    EXPECT_EQ(client.outcome(""), "too_large");
    EXPECT_EQ(support::AdminClient{data}.call("status")["state"].as_text(), "ready");
}

TEST_F(LocalSocket, ClosesConnectionsWhoseUnfinishedRequestsHoldTooMuch) {
    std::string unfinished =
        LocalPeer::greeting() + LocalPeer::encode(Frames{std::string(largest_request, 'x')});
    unfinished.pop_back();
    std::deque<Descriptor> sockets;
    while (sockets.size() <= kernel::Backlogs::max_bytes / largest_request)
        sockets.push_back(connect_and_send(unfinished));
    EXPECT_TRUE(support::eventually([&] { return std::ranges::any_of(sockets, has_ended); }));
    EXPECT_EQ(support::AdminClient{data}.call("status")["state"].as_text(), "ready");
    EXPECT_THAT(world.log(), ::testing::HasSubstr("held too much memory"));
}

TEST_F(LocalSocket, HangsUpOnAnotherProtocol) {
    const Descriptor socket = connect_and_send("GET / HTTP/1.1\r\n\r\n");
    EXPECT_TRUE(support::eventually([&] { return has_ended(socket); }));
}

TEST(LocalPeers, FindTheSameMessagesHoweverTheBytesAreCut) {
    const Frames plain{"", std::string(300, 'a')};
    const std::string ping = "\4\11\4PING\0\1hi"s;
    const std::string bytes =
        LocalPeer::greeting() + LocalPeer::encode(plain) + ping +
        LocalPeer::encode(Frames{"", std::string(largest_request, 'b'), "c", "d"}) +
        LocalPeer::encode(Frames(20, "e")) + LocalPeer::encode(plain);
    for (const std::size_t step : {std::size_t{7}, std::size_t{64}, bytes.size()}) {
        LocalPeer peer;
        std::string heard;
        for (std::size_t at = 0; at < bytes.size(); at += step) {
            const LocalPeer::Heard part = peer.take(std::string_view{bytes}.substr(at, step));
            for (const kernel::AdminMessage& message : part.messages)
                heard += cat(message.frames.size(), ":", message.size, " ");

            heard.insert(0, part.answer);
        }
        EXPECT_EQ(heard, "\4\7\4PONGhi2:300 2:1048577 8:20 2:300 ") << step;
        EXPECT_EQ(peer.held(), 0U);
    }
}

}  // namespace
}  // namespace limits
