// What one client can and cannot cost the others.
#include <strake/client/chat.hpp>

#include "edge_fixture.hpp"
#include "support/process.hpp"

namespace edge {
namespace {

TEST_P(AnySocket, CallsBeyondThoseInFlightWaitAndKeepTheirOrder) {
    Tapped game{GetParam(), "max_calls: 2, flush_ms: 0"};
    RawPeer peer{game.endpoint()};
    std::string burst;
    for (int i = 0; i < 50; ++i)
        burst += message(Tag::call, {i + 1, "probe.connection", Value::list()});
    peer.greet().write(peer.frames(burst + ping(1)));
    int replies = 0;
    for (Value next = peer.next(); wire::tag_of(next) == Tag::reply; next = peer.next()) {
        EXPECT_EQ(next.at(1).as_int(), ++replies);
    }
    EXPECT_GE(replies, 49) << "the ping must wait behind the calls";
}

TEST_P(AnySocket, AFloodIsSlowedToTheRateAndDelaysNobodyElse) {
    Tapped game{GetParam(), "messages_per_second: 10, message_burst: 5"};
    RawPeer flooder{game.endpoint()};
    std::string flood;
    for (int i = 0; i < 100; ++i) flood += ping(i);
    flooder.greet().write(flooder.frames(flood));
    const std::int64_t start = flooder.next(Tag::pong).at(2).as_int();
    for (int i = 1; i < 5; ++i) EXPECT_EQ(flooder.next(Tag::pong).at(2).as_int(), start);

    game.guest();
    for (int i = 1; i <= 3; ++i) {
        game.world().advance(Millis{100});
        EXPECT_EQ(to_json(flooder.next()), cat("[4,", 4 + i, ",", start + (100 * i), "]"));
    }
}

/// Binds a new connection, which then makes `calls` calls and quits at once. Returns its entity.
Id call_and_quit(Tapped& game, int calls) {
    client::Connection connection{game.endpoint()};
    connection.send(Tag::call, {1, "probe.connection", Value::list()});
    const Id post = game.bind(decode<Connection>(await(game, connection, Tag::reply).at(3)));
    game.until([&] {
        connection.flush();
        return !game.property(post, "tap.round_trip").is_nil();
    });
    for (int i = 0; i < calls; ++i) connection.send(Tag::call, {2, "tap.count", Value::list()});
    connection.quit();
    return post;
}

TEST_P(AnyTransport, WhatWaitsBehindALimitIsServedThoughTheClientHasHungUp) {
    Tapped game{GetParam(), "max_calls: 1"};
    const Id post = call_and_quit(game, 20);
    game.world().reload("networking");
    game.until([&] { return !game.property(post, "tap.heard").is_nil(); });
    EXPECT_EQ(game.property(post, "tap.heard").as_text(), "quit");
    EXPECT_EQ(game.call(game.connect(), "tap.count").as_int(), 21);
}

TEST_P(AnyTransport, AFloodOutlastsItsSenderOnlyBriefly) {
    Tapped game{GetParam(), "messages_per_second: 1, message_burst: 5"};
    const Id post = call_and_quit(game, 1000);
    game.until([&] {
        game.world().advance(Millis{50});
        return !game.property(post, "tap.heard").is_nil();
    });
    EXPECT_EQ(game.property(post, "tap.heard").as_text(), "peer_closed");
}

TEST(Limits, AClientWhoseInputWaitsStillHearsFromTheServer) {
    Tapped game{Transport::tcp, "messages_per_second: 1, message_burst: 1, ping_ms: 100"};
    RawPeer peer{game.endpoint()};
    peer.greet().write(peer.frames(ping(1) + ping(2)));
    peer.next(Tag::pong);
    const std::int64_t first = peer.probe();
    game.until([&] { return peer.has_input(); });
    game.world().advance(Millis{1000});
    EXPECT_EQ(peer.next(Tag::pong).at(1).as_int(), 2);
    EXPECT_NE(peer.probe(), first);
}

TEST_P(AnyTransport, AClientThatDoesNotLogInIsClosed) {
    Tapped game{GetParam(), "login_seconds: 5"};
    RawPeer silent{game.endpoint()};
    // Another transport's connection is no proof that this one has been accepted.
    game.until([&] { return game.world().admin("networking.connections").size() == 1; });
    Client& player = game.guest();
    Client& visitor = game.connect();
    game.call(visitor, "probe.connection");
    game.world().advance(Millis{5000});
    EXPECT_EQ(game.cause_of_end(visitor), "login_timeout");
    EXPECT_TRUE(silent.next().is_nil());
    EXPECT_EQ(game.differences(player), "[]");
}

TEST_P(AnyTransport, AFullServerSaysSo) {
    Tapped game{GetParam(), "max_connections: 1"};
    Client& player = game.guest();
    EXPECT_EQ(game.cause_of_end(game.connect()), "server_full");
    EXPECT_EQ(game.differences(player), "[]");
}

TEST(Limits, OnlySoManyAtATimeAreToldThatTheServerIsFull) {
    Tapped game{Transport::tcp, "max_connections: 1"};
    Client& player = game.guest();
    std::deque<RawPeer> surplus;
    for (int i = 0; i < 64; ++i) surplus.emplace_back(game.endpoint());
    EXPECT_EQ(game.cause_of_end(game.connect()), "bad_handshake");
    EXPECT_EQ(game.ended("server_full"), 1);

    RawPeer& last = surplus.back();
    last.write(last.hello());
    last.read_handshake();
    EXPECT_EQ(cause_told(last), "server_full");
    surplus.pop_back();
    EXPECT_TRUE(
        support::eventually([&] { return game.cause_of_end(game.connect()) == "server_full"; }));
    EXPECT_EQ(game.differences(player), "[]");
}

TEST(Limits, TheWelcomeSaysHowLargeAMessageMayBe) {
    Tapped game{Transport::tcp, "max_message_bytes: 2000"};
    client::Connection connection{game.endpoint()};
    EXPECT_EQ(await(game, connection, Tag::welcome).at(4).as_int(), 2000);
}

TEST(ClientLimits, AnOversizedMessageEndsTheConnection) {
    Tapped game{Transport::tcp, "max_backlog_bytes: 100000000"};
    Client& client = game.connect();
    const Connection connection = game.connection_of(client);
    const std::string blob = message(unknown_tag, {std::string(std::size_t{64} << 20U, 'x')});
    game.world().run([&](Job& job) { networking::send(job, connection, blob); });
    EXPECT_EQ(game.cause_of_end(client), "too_large");
    EXPECT_PRED2(contains, client.failure().value().message, "67108864");
}

TEST(ClientLimits, ChatKeepsTheLatestMessages) {
    Game game;
    const client::Chat box{game.guest()};
    for (int i = 0; i <= 200; ++i) game.world().admin("players.announce", {{"text", cat(i)}});
    game.until([&] { return !box.history().empty() && box.history().back().text == "200"; });
    EXPECT_EQ(box.history().size(), 200U);
    EXPECT_EQ(box.history().front().text, "1");
}

TEST_P(AnyTransport, AClientThatDoesNotReadIsClosedWithItsFirstCause) {
    Tapped game{GetParam(), "max_backlog_bytes: 65536"};
    Client& bystander = game.guest();
    Client deaf{game.endpoint()};
    std::optional<Connection> connection;
    deaf.call("probe.connection", {},
              [&](const auto& reply) { connection = decode<Connection>(reply.result); });
    const auto listen_until = [&](const std::function<bool()>& condition) {
        game.until([&] {
            client::pump(std::array{&deaf}, Millis{5});
            return condition();
        });
    };
    listen_until([&] { return connection.has_value(); });
    const Id post = game.bind(*connection);
    const auto send = [&](std::size_t size) {
        const std::string blob = message(unknown_tag, {std::string(size, 'x')});
        game.world().run([&](Job& job) { networking::send(job, *connection, blob); });
    };
    send(large);
    game.until([&] {
        send(1);
        return !game.property(post, "tap.heard").is_nil();
    });
    EXPECT_EQ(game.differences(bystander), "[]");
    EXPECT_EQ(game.property(post, "tap.heard").as_text(), "too_slow");

    listen_until([&] { return deaf.failure().has_value(); });
    EXPECT_EQ(to_json(game.world().admin("networking.disconnects")), R"({"too_slow":1})");
}

TEST(Limits, AUdpFloodStopsAtItsWindowAndLosesNothing) {
    Tapped game{Transport::udp, "messages_per_second: 1000, message_burst: 20, flush_ms: 0"};
    Chatter flooder{game.connect()};
    flooder.say(400);
    game.guest();
    EXPECT_FALSE(flooder.answered());
    EXPECT_EQ(game.configure("message_burst", 1000), "");
    game.world().advance(Millis{1000});
    game.until([&] { return flooder.answered(); });
}

TEST(Limits, ASilentClientTimesOutUnlessItIsInProcess) {
    Tapped game{Transport::tcp, "idle_seconds: 1"};
    RawPeer local{game.endpoint(Transport::in_process)};
    local.greet();
    const RawPeer silent{game.endpoint()};
    game.until([&] { return game.ended("idle_timeout") == 1; });
    EXPECT_FALSE(game.listed(Tapped::connection_of(local)).is_nil());
}

TEST(Limits, AnAddressHasOnlySoManyConnectionsOverAllTransports) {
    Tapped game{Transport::tcp,
                "limit_loopback: true, max_connections_per_address: 2, connects_per_second: 1000"};
    Client& first = game.connect();
    game.connection_of(first);
    RawPeer second{game.endpoint(Transport::websocket)};
    second.greet();
    game.world().reload("networking");
    for (const Transport transport : {Transport::tcp, Transport::websocket, Transport::udp}) {
        EXPECT_EQ(game.cause_of_end(game.connect(game.endpoint(transport))),
                  "too_many_connections");
    }
    game.connection_of(game.connect(game.endpoint(Transport::in_process)));

    second.write(second.frames(message(Tag::quit, {})));
    game.until([&] { return game.ended("quit") == 1; });
    game.connection_of(game.connect());
}

TEST(Limits, AnAddressConnectsOnlySoOften) {
    Tapped game{Transport::tcp,
                "limit_loopback: true, max_connections_per_address: 1, connects_per_second: 1"};
    for (int quits = 1; quits <= 2; ++quits) {
        RawPeer peer{game.endpoint()};
        peer.greet().write(peer.frames(message(Tag::quit, {})));
        game.until([&] { return game.ended("quit") == quits; });
    }
    EXPECT_TRUE(RawPeer{game.endpoint()}.next().is_nil());
    EXPECT_EQ(game.ended("connecting_too_often"), 1);
    game.world().advance(Millis{1000});
    game.connection_of(game.connect());
}

TEST(Limits, LoopbackIsExemptByDefault) {
    Tapped game{Transport::tcp, "max_connections_per_address: 1"};
    for (int i = 0; i < 5; ++i) game.connection_of(game.connect());
    EXPECT_EQ(game.world().admin("networking.connections").size(), 5U);
}

TEST_P(AnyTransport, BulkRepliesArriveWholeThroughASwapAndLetOthersPass) {
    Tapped game{GetParam()};
    game.mark_blobs_as_bulk();
    Client& client = game.connect();
    const Connection connection = game.connection_of(client);
    constexpr std::size_t size = 1'000'000;
    std::vector<std::string> order;
    for (std::size_t i = 0; i < 3; ++i) {
        client.call("probe.blob", {size + i}, [&, i](const auto& reply) {
            EXPECT_TRUE(reply.result == View::bytes(probe::pattern(size + i)));
            order.push_back(cat("blob ", i));
        });
    }
    client.call("probe.connection", {}, [&](const auto&) { order.emplace_back("other"); });
    client.flush();
    // The client reads nothing meanwhile, so the last call's reply finds the others waiting.
    ASSERT_TRUE(support::eventually(
        [&] { return game.listed(connection)["backlog"].as_int() > 2'900'000; }));
    game.world().settle();
    game.world().reload("networking");
    game.until([&] { return order.size() == 4; });
    EXPECT_EQ(join(order, ", "), "other, blob 0, blob 1, blob 2");
}

TEST(Bulk, OnlyAWindowOfItIsAheadOfOtherTraffic) {
    Tapped game;
    game.mark_blobs_as_bulk();
    RawPeer peer{game.endpoint()};
    peer.greet().call(2, "probe.blob", Value::list({large}));
    EXPECT_EQ(peer.next().at(1).size(), 16384U);
    peer.write(peer.frames(ping(1)));
    EXPECT_EQ(wire::tag_of(peer.next()), Tag::pong);
    EXPECT_GT(game.listed(Tapped::connection_of(peer))["backlog"].as_int(), 7'900'000);

    for (std::size_t i = 0; i < networking::max_bulk_calls; ++i) {
        peer.call(10 + static_cast<std::int64_t>(i), "probe.blob", Value::list({1}));
    }
    const Value refused = peer.next(Tag::reply);
    EXPECT_EQ(cat(refused.at(1).as_int(), refused.at(2).as_text()), "17busy");
    peer.write(peer.frames(message(Tag::bulk_received, {16385})));
    EXPECT_EQ(cause_told(peer), "bad_message");
}

TEST(Bulk, NeverMakesABacklogThatWouldCloseTheClient) {
    Tapped game{Transport::udp, "max_backlog_bytes: 8192, flush_ms: 0, message_burst: 100000"};
    game.mark_blobs_as_bulk();
    RawPeer peer{game.endpoint()};
    peer.greet().call(1, "probe.blob", Value::list({100'000}));
    EXPECT_EQ(peer.next(Tag::bulk).at(1).size(), 4096U);
    EXPECT_EQ(game.call(game.connect(), "probe.blob", {2'000'000}).size(), 2'000'000U);
}

TEST(Bulk, ADownloadThatProgressesPutsOffTheLoginDeadlineWithinACap) {
    Tapped game{Transport::tcp, "login_seconds: 10, download_seconds: 20"};
    game.mark_blobs_as_bulk();
    RawPeer stalled{game.endpoint()};
    RawPeer busy{game.endpoint()};
    for (RawPeer* peer : {&stalled, &busy})
        peer->greet().call(1, "probe.blob", Value::list({large}));
    busy.next(Tag::bulk);
    for (int step = 0; step < 3; ++step) {
        game.world().advance(Millis{9000});
        busy.write(busy.frames(message(Tag::bulk_received, {1000 * (step + 1)}) + ping(step)));
        busy.next(Tag::pong);
        if (step == 1) {
            EXPECT_EQ(cause_told(stalled), "login_timeout");
        }
    }
    game.world().advance(Millis{3000});
    EXPECT_EQ(cause_told(busy), "login_timeout");
}

}  // namespace
}  // namespace edge
