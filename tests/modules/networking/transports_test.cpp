// What is particular to each transport.
#include <fcntl.h>

#include <strake/internal/udp.hpp>

#include "edge_fixture.hpp"
#include "relay.hpp"

namespace edge {
namespace {

TEST_P(AnyTransport, AWrongKeyIsNamedOnBothSides) {
    Tapped game{GetParam()};
    wire::Endpoint server = game.endpoint();
    server.key = noise::KeyPair::generate().public_key;
    EXPECT_EQ(game.cause_of_end(game.connect(server)), "bad_handshake");
    EXPECT_EQ(game.ended("bad_handshake"), 1);
}

TEST_P(AnyTransport, CarriesAReplyOfManyFrames) {
    Tapped game{GetParam()};
    EXPECT_TRUE(game.call(game.connect(), "probe.blob", {1'000'000}).as_bytes() ==
                probe::pattern(1'000'000));
}

TEST(Transports, ThatAreNotListedAreNotServed) {
    Tapped game{Transport::tcp, "transports: [tcp]"};
    EXPECT_EQ(game.world().admin("networking.listeners").size(), 1U);
    EXPECT_EQ(game.cause_of_end(game.connect(game.endpoint(Transport::websocket))), "bad_upgrade");
    EXPECT_EQ(game.ended("bad_transport"), 1);
    EXPECT_TRUE(contains(failure_message([] { Game{{.networking = "transports: [in_process]"}}; }),
                         "list only tcp, websocket and udp"));
}

TEST(InProcess, NeedsNoListener) {
    Tapped game{Transport::in_process, "transports: []"};
    EXPECT_EQ(game.world().admin("networking.listeners").size(), 0U);
    EXPECT_EQ(refusal_code([&] { game.endpoint(Transport::tcp); }), "unreachable");
    EXPECT_EQ(game.differences(game.guest()), "[]");
    EXPECT_NE(refusal_code([&] { game.world().admin("networking.adopt", {{"socket", 999}}); }), "");
}

TEST(InProcess, TakesNoOtherDescriptorOfTheProcess) {
    Tapped game{Transport::tcp};
    const Descriptor file{::open("/dev/null", O_RDONLY | O_CLOEXEC)};
    const Descriptor remote = tcp::connect(game.endpoint().address);
    const wire::Endpoint local = game.endpoint(Transport::in_process);
    for (const int descriptor : {-1, file.get(), remote.get()}) {
        EXPECT_EQ(refusal_code([&] { local.adopt(descriptor); }), "bad_argument") << descriptor;
    }
}

TEST(WebSocket, AcceptsTheSampleKeyOfItsStandardInAnyLetterCase) {
    Tapped game{Transport::websocket};
    RawPeer peer{
        game.endpoint(),
        "GET /play HTTP/1.1\r\nupgrade: WebSocket\r\nCONNECTION: keep-alive, Upgrade\r\n"
        "sec-websocket-key:dGhlIHNhbXBsZSBub25jZQ== \r\nSec-WebSocket-Version: 13\r\n\r\n"};
    EXPECT_TRUE(contains(peer.read_until("\r\n\r\n"), "Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n"));
    Tapped::connection_of(peer.greet());
}

TEST(WebSocket, ABadUpgradeIsAnsweredInHttp) {
    const auto changed = [](std::string_view from, std::string_view to) {
        std::string request = RawPeer::upgrade_request();
        return request.replace(request.find(from), from.size(), to);
    };
    const std::vector<std::pair<std::string, std::string_view>> cases{
        {"GET / HTTP/1.1\r\n\r\n", "this is a game server"},
        {changed("GET", "POST"), "this is a game server"},
        {changed("Version: 13", "Version: 8"), "must be 13"},
        {changed("dGhl", ""), "16 bytes in base64"},
        {"GET /" + std::string(8187, 'x'), "longer than 8192 bytes"},
    };
    Tapped game{Transport::websocket};
    for (const auto& [request, words] : cases) {
        const std::string answer = RawPeer{game.endpoint(), request}.read_until(words);
        EXPECT_TRUE(answer.starts_with("HTTP/1.1 400 ") && contains(answer, words)) << answer;
    }
    EXPECT_EQ(game.ended("bad_upgrade"), std::ssize(cases));
}

TEST(WebSocket, ABadFrameIsNamed) {
    const std::string half = masked({Opcode::binary, false, std::string(40'000, 'x')});
    const std::vector<std::pair<std::string, std::string_view>> cases{
        {"\x82\x01x", "must mask"},
        {"\xc2\x80....", "reserved"},
        {"\x83\x80....", "reserved"},
        {"\x82\xff\x7f\xff\xff\xff\xff\xff\xff\xff", "the limit here is 65535"},
        {masked({Opcode::text, true, "hello"}), "must be binary"},
        {masked({Opcode::continuation, true, "x"}), "out of order"},
        {half + masked({Opcode::binary, true, "x"}), "out of order"},
        {half + masked({Opcode::continuation, false, std::string(40'000, 'x')}), "exceed 65535"},
        {masked({Opcode::ping, false, ""}), "control frame"},
        {masked({Opcode::ping, true, std::string(126, 'x')}), "control frame"},
    };
    Tapped game{Transport::websocket};
    for (const auto& [bytes, words] : cases) {
        RawPeer peer{game.endpoint()};
        peer.greet().write(bytes);
        const Value last = peer.next(Tag::closed);
        EXPECT_EQ(last.at(1).as_text(), "bad_frame");
        EXPECT_TRUE(contains(last.at(2).as_text(), words)) << to_json(last);
    }
}

TEST(WebSocket, TakesLittleBeforeTheHandshake) {
    Tapped game{Transport::websocket};
    std::string pings;
    for (int i = 0; i < 65; ++i) pings += masked({Opcode::ping, true, ""});
    for (const auto& [bytes, words] : std::vector<std::pair<std::string, std::string>>{
             {pings, "more than 64 frames came before it"},
             {masked({Opcode::binary, true, std::string(513, 'x')}), "the limit here is 512"}}) {
        RawPeer peer{game.endpoint()};
        peer.write(bytes);
        game.until_logged(words);
    }
}

TEST(WebSocket, AnswersAPingAndAClose) {
    Tapped game{Transport::websocket};
    RawPeer peer{game.endpoint()};
    peer.greet().write(masked({Opcode::pong, true, "unasked"}) +
                       masked({Opcode::ping, true, "hi"}));
    EXPECT_EQ(peer.read_until("hi"), "\x8a\x02hi");
    peer.write(masked({Opcode::close, true, ""}));
    EXPECT_TRUE(peer.read_until("never").ends_with("\x88\x0d\x03\xe8peer_closed"));
}

TEST(WebSocket, PingsCountAgainstTheMessageRate) {
    Tapped game{Transport::websocket, "messages_per_second: 10, message_burst: 5"};
    RawPeer peer{game.endpoint()};
    std::string flood;
    for (int i = 0; i < 14; ++i) flood += masked({Opcode::ping, true, cat("ping ", i)});
    peer.greet().write(flood);
    peer.read_until("ping 13");
    peer.write(peer.frames(ping(1)));
    game.guest();
    game.world().advance(Millis{1000});
    const Millis now = game.world().run([](Job& job) { return job.now(); });
    EXPECT_EQ(peer.next(Tag::pong).at(2).as_int(), now.count());
}

std::string address_seen(const wire::Endpoint& server, std::string_view fields) {
    RawPeer peer{server, RawPeer::upgrade_request(fields)};
    peer.greet().call(1, "tap.peer");
    return std::string{peer.next(Tag::reply).at(3).as_text()};
}

TEST(PlainWebSocket, IsOffByDefault) {
    Tapped game;
    const Value listeners = game.world().admin("networking.listeners");
    EXPECT_TRUE(listeners["plain_websocket"].is_nil());
    const wire::Endpoint same_port = game.endpoint().over(Transport::plain_websocket);
    EXPECT_NE(game.cause_of_end(game.connect(same_port)), "");
    EXPECT_EQ(game.ended("bad_handshake"), 1);
}

TEST(PlainWebSocket, AloneBelievesTheProxysLastForwardedAddress) {
    Tapped game{Transport::plain_websocket};
    EXPECT_EQ(game.differences(game.guest()), "[]");
    const std::string_view forwarded =
        "X-Forwarded-For: 192.0.2.1, 192.0.2.2\r\nX-Forwarded-For: 192.0.2.3\r\n";
    EXPECT_EQ(address_seen(game.endpoint(), forwarded), "192.0.2.3 plain_websocket");
    EXPECT_EQ(address_seen(game.endpoint(), ""), "127.0.0.1 plain_websocket");
    EXPECT_EQ(address_seen(game.endpoint(Transport::websocket), forwarded), "127.0.0.1 websocket");
    RawPeer nonsense{game.endpoint(), RawPeer::upgrade_request("X-Forwarded-For: unknown\r\n")};
    EXPECT_TRUE(contains(nonsense.read_until("address"), "must end in an IP address"));
}

TEST(PlainWebSocket, LimitsEachForwardedNetworkAndNotTheProxy) {
    Tapped game{Transport::plain_websocket, "max_connections_per_address: 1, limit_loopback: true"};
    std::deque<RawPeer> peers;
    const auto first_message = [&](std::string_view address) {
        RawPeer& peer = peers.emplace_back(
            game.endpoint(), RawPeer::upgrade_request(cat("X-Forwarded-For: ", address, "\r\n")));
        peer.write(peer.hello());
        return wire::tag_of(peer.next());
    };
    EXPECT_EQ(first_message("192.0.2.1"), Tag::welcome);
    EXPECT_EQ(first_message("192.0.2.2"), Tag::welcome);
    EXPECT_EQ(first_message("::ffff:192.0.2.1"), Tag::closed);
    EXPECT_EQ(first_message("2001:db8:0:1::1"), Tag::welcome);
    EXPECT_EQ(first_message("2001:db8:0:2::1"), Tag::welcome);
    EXPECT_EQ(first_message("2001:db8:0:1::2"), Tag::closed);
    EXPECT_EQ(game.ended("too_many_connections"), 2);
}

TEST(Udp, FallsBackToTcpWhenItsPortIsClosedOrSilent) {
    Tapped game{Transport::udp, "transports: [tcp]"};
    EXPECT_EQ(game.call(game.connect(), "tap.peer").as_text(), "127.0.0.1 tcp");

    wire::Endpoint server = game.endpoint();
    server.fall_back_after = Millis{50};
    Descriptor silent;
    if (!refusal_code([&] { silent = udp::bind(server.address); }).empty()) {
        GTEST_SKIP() << "another program has the UDP port";
    }
    EXPECT_EQ(game.call(game.connect(server), "tap.peer").as_text(), "127.0.0.1 tcp");
}

TEST(Udp, DoesNotFallBackBecauseTheProgramWasBusy) {
    Tapped game{Transport::udp};
    wire::Endpoint server = game.endpoint();
    server.fall_back_after = wire::Endpoint{}.fall_back_after;
    client::Connection connection{server};
    const auto busy_until = client::LocalClock::now() + server.fall_back_after;
    game.until([&] { return client::LocalClock::now() > busy_until; });
    await(game, connection, Tag::welcome);
    EXPECT_EQ(connection.transport(), Transport::udp);
}

TEST(Udp, KeepsItsConnectionThroughLossALostFarewellAndANewPort) {
    Tapped game{Transport::udp};
    wire::Endpoint server = game.endpoint();
    Relay relay{server.address};
    server.address = relay.address();
    Chatter chatter{game.connect(server)};
    const auto converse = [&](const std::function<void()>& meanwhile) {
        chatter.say(20);
        relay.pump();
        meanwhile();
        game.until([&] {
            relay.pump();
            return chatter.answered();
        });
    };
    relay.set_loss(10);
    converse([] {});
    converse([&] { game.world().reload("networking"); });
    converse([&] {
        game.world().reload("networking");
        relay.lose_replies();
    });
    converse([&] { relay.change_port(); });
    const Value all = game.world().admin("networking.connections");
    ASSERT_EQ(all.size(), 1U);
    EXPECT_EQ(to_json(all.at(0)["connection"]), "1");
}

TEST(Udp, BothSidesGiveUpOnANetworkThatHasGoneSilent) {
    Tapped game{Transport::udp, "idle_seconds: 2"};
    wire::Endpoint server = game.endpoint();
    Relay relay{server.address};
    server.address = relay.address();
    client::Connection connection{server};
    bool welcomed = false;
    game.until([&] {
        if (!welcomed) relay.pump();
        connection.flush();
        connection.receive();
        if (connection.next()) welcomed = true;
        return connection.failure() && game.ended("idle_timeout") == 1;
    });
    EXPECT_EQ(connection.failure().value().code, "connection_lost");
}

/// One ENet connection. Whether the server took the opening and the stream's bytes.
bool is_taken(Game& game, std::string_view opening, udp::Line& line, wire::Stream& stream) {
    using Kind = udp::Host::Event::Kind;
    udp::Host host{game.endpoint().address};
    std::optional<bool> taken;
    game.until([&] {
        host.service();
        while (const auto event = host.next()) {
            if (event->kind != Kind::connected) {
                taken = event->kind == Kind::packet;
                continue;
            }
            host.send(0, opening);
            line.rewind();
            line.send(host, 0, stream, true);
        }
        return taken.has_value();
    });
    return taken.value_or(false);
}

TEST(Udp, ResumesOnlyWithTheTokenAndNeverByARepeatedOpening) {
    Tapped game;
    udp::Line line = udp::Line::for_client();
    wire::Stream stream;
    stream.write_frame(
        noise::Handshake::initiate(wire::prologue, game.endpoint().key)
            .write(pack(Value::map({{"version", 1}, {"token", to_value(line.token)}}))));
    const std::string first = line.open();
    EXPECT_TRUE(is_taken(game, first, line, stream));
    game.world().reload("networking");

    udp::Line guessed = line;
    guessed.token = {};
    udp::Line unknown = udp::Line::for_client();
    unknown.received = 1;
    for (const std::string& opening : {first, guessed.open(), unknown.open(), std::string{"?"}}) {
        EXPECT_FALSE(is_taken(game, opening, line, stream));
    }
    EXPECT_TRUE(is_taken(game, line.open(), line, stream));
    EXPECT_EQ(game.world().admin("networking.connections").size(), 1U);
}

}  // namespace
}  // namespace edge
