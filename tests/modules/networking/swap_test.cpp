// What a swap of `networking` keeps.
#include <set>

#include "edge_fixture.hpp"

namespace edge {
namespace {

TEST_P(AnySocket, ASwapKeepsHalfAHandshakeHalfAFrameAndHalfAMessage) {
    Tapped game{GetParam()};
    RawPeer greeting{game.endpoint()};
    const std::string hello = greeting.hello();
    greeting.write(hello.substr(0, 9));

    RawPeer talking{game.endpoint()};
    talking.greet();
    const std::string split = ping(1'000'000);
    const std::string first = talking.frames(ping(1) + split.substr(0, 3));
    const std::string second = talking.frames(split.substr(3));
    // One write, so the pong shows that the server has read the halves too.
    talking.write(first + second.substr(0, 7));
    talking.next(Tag::pong);

    game.world().reload("networking");
    game.world().reload("networking");
    talking.write(second.substr(7));
    EXPECT_EQ(talking.next(Tag::pong).at(1).as_int(), 1'000'000);
    greeting.write(hello.substr(9));
    greeting.read_handshake();
    EXPECT_EQ(wire::tag_of(greeting.next()), Tag::welcome);
}

TEST_P(AnySocket, ASwapKeepsUnsentBytes) {
    Tapped game{GetParam()};
    RawPeer peer{game.endpoint()};
    peer.greet().call(1, "probe.blob", Value::list({large}));
    game.until([&] { return peer.has_input(); });
    game.world().reload("networking");
    EXPECT_TRUE(peer.next(Tag::reply).at(3).as_bytes() == probe::pattern(large));
}

TEST(Swap, OneAfterAnotherSparesNoSilentClient) {
    Tapped game{Transport::tcp, "idle_seconds: 1"};
    RawPeer silent{game.endpoint()};
    silent.greet();
    game.until([&] {
        game.world().reload("networking");
        return game.ended("idle_timeout") == 1;
    });
    EXPECT_EQ(game.world().admin("networking.connections").size(), 0U);
}

TEST(Swap, NeverRepeatsAConnectionId) {
    Game game;
    std::set<std::int64_t> ids;
    for (int i = 0; i < 3; ++i) {
        ids.insert(game.call(game.connect(), "probe.connection").as_int());
        game.world().reload("networking");
    }
    EXPECT_EQ(ids.size(), 3U);
}

TEST_P(AnyTransport, SwapsLoseAndDoubleNothingWhetherTheyFailOrNot) {
    Tapped game{GetParam()};
    Client& client = game.connect();
    const Connection connection = game.connection_of(client);
    const Id post = game.bind(connection);
    Chatter chatter{client};
    for (int round = 0; round < 6; ++round) {
        chatter.say(100);
        for (int turn = 0; turn < round; ++turn) client::pump(std::array{&client}, Millis{1});
        if (round % 3 == 2) {
            game.fail_a_swap();
        } else {
            game.world().reload("networking");
        }
    }
    game.until([&] { return chatter.answered(); });
    EXPECT_EQ(game.connection_of(client), connection);
    EXPECT_EQ(game.listed(connection)["entity"], View{post});
    EXPECT_EQ(game.listed(connection)["transport"].as_text(), name_of(GetParam()));
    EXPECT_EQ(to_json(game.world().admin("networking.disconnects")), "{}");
}

TEST_P(AnyTransport, AClientMayArriveAtAnyMomentOfASwap) {
    Tapped game{GetParam()};
    std::vector<Client*> clients;
    clients.reserve(5);
    for (int i = 0; i < 5; ++i) {
        clients.push_back(&game.connect());
        client::pump(clients, Millis{5});
        game.world().reload("networking");
    }
    for (Client* client : clients) {
        EXPECT_EQ(game.listed(game.connection_of(*client))["transport"].as_text(),
                  name_of(GetParam()));
    }
    EXPECT_EQ(game.world().admin("networking.connections").size(), clients.size());
}

TEST_P(AnyTransport, APlayerKeepsItsViewThroughASwap) {
    Tapped game{GetParam()};
    Client& player = game.guest();
    game.world().reload("networking");
    game.guest({2, 1});
    EXPECT_EQ(game.differences(player), "[]");
}

TEST(Swap, KeepsHalfAnUpgradeAndHalfAFragmentedMessage) {
    Tapped game{Transport::websocket};
    const std::string request = RawPeer::upgrade_request();
    RawPeer upgrading{game.endpoint(), request.substr(0, 30)};
    RawPeer talking{game.endpoint()};
    const std::string sealed = payload_of(talking.greet().frames(ping(5)));
    talking.write(masked({Opcode::binary, false, sealed.substr(0, 4)}) +
                  masked({Opcode::ping, true, "here"}));
    talking.read_until("here");

    game.world().reload("networking");
    talking.write(masked({Opcode::continuation, true, sealed.substr(4)}));
    EXPECT_EQ(talking.next(Tag::pong).at(1).as_int(), 5);
    upgrading.write(request.substr(30));
    Tapped::connection_of(upgrading.greet());
}

TEST(Swap, ToOtherListenersIsRefusedEvenInADryRun) {
    Tapped game;
    Client& client = game.guest();
    for (const bool dry_run : {true, false}) {
        EXPECT_EQ(game.configure("port", 0, dry_run), "needs_restart");
        EXPECT_EQ(game.configure("address", "127.0.0.2", dry_run), "needs_restart");
        EXPECT_EQ(game.configure("plain_port", 0, dry_run), "needs_restart");
        EXPECT_EQ(game.configure("transports", Value::list({"tcp"}), dry_run), "needs_restart");
        EXPECT_EQ(game.configure("max_calls", 8, dry_run), "");
    }
    game.world().admin("modules.rollback", {{"name", "networking"}});
    game.guest();
    EXPECT_EQ(game.differences(client), "[]");
}

}  // namespace
}  // namespace edge
