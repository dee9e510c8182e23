// The key, the handshake, calls, bindings, and what the console sees.
#include <sys/stat.h>

#include "edge_fixture.hpp"

namespace edge {
namespace {

TEST(Listener, KeepsItsKeyPrivateAndThroughARestart) {
    Game game;
    const wire::Endpoint first = game.endpoint();
    EXPECT_EQ(first.address.host, "127.0.0.1");
    EXPECT_TRUE(contains(game.world().log(), first.address.text() + "; try `strake-bot --data"));

    const std::string path = game.folder() / "data/server.key";
    struct stat status{};
    ASSERT_EQ(::stat(path.c_str(), &status), 0);
    EXPECT_EQ(status.st_mode & 0777, 0600U);
    game.world().reload("networking");
    EXPECT_FALSE(contains(game.world().log(), to_hex(read_file(path, 32))));

    game.restart();
    EXPECT_EQ(game.endpoint().key, first.key);
}

TEST(Listener, RefusesToStartWithADamagedKeyAndLeavesItAlone) {
    Game game;
    game.stop();
    const std::string path = game.folder().write("data/server.key", "short");
    EXPECT_TRUE(contains(failure_message([&] { game.restart(); }), "server.key is not a usable"));
    EXPECT_EQ(read_file(path, 32), "short");
}

TEST(Listener, NamesABadSetting) {
    EXPECT_TRUE(contains(failure_message([] { Game{{.networking = "address: everywhere"}}; }),
                         "'everywhere' is no IP address"));
}

TEST_P(AnyTransport, AShutdownIsToldAndWithdrawsTheEndpoint) {
    Tapped game{GetParam()};
    Client& player = game.guest();
    Client& visitor = game.connect();
    game.call(visitor, "probe.connection");
    game.stop();
    EXPECT_EQ(game.cause_of_end(player), "shutdown");
    EXPECT_EQ(game.cause_of_end(visitor), "shutdown");
    EXPECT_EQ(refusal_code([&] { game.endpoint(Transport::tcp); }), "unreachable");
}

TEST_P(AnySocket, TheHandshakeNamesAVersionThatDoesNotMatch) {
    Tapped game{GetParam()};
    RawPeer peer{game.endpoint()};
    peer.write(peer.hello(Value::map({{"version", 99}})));
    peer.read_handshake();
    const Value last = peer.next(Tag::closed);
    EXPECT_EQ(last.at(1).as_text(), "bad_version");
    EXPECT_TRUE(contains(last.at(2).as_text(), "version 99"));
    EXPECT_TRUE(peer.next().is_nil());
}

TEST(Handshake, TakesAesGcmOnlyIfItIsOfferedAndKeepsItThroughASwap) {
    Game game;
    for (const View offer : {View{"AESGCM"}, View{"unheard-of"}, View{7}, View{}}) {
        RawPeer peer{game.endpoint()};
        peer.write(peer.hello(Value::map({{"version", wire::version}, {"cipher", offer}})));
        const bool is_taken = offer == "AESGCM" && noise::has_aes_gcm();
        EXPECT_EQ(peer.read_handshake() == noise::Algorithm::aes_gcm, is_taken) << to_json(offer);
        if (is_taken) game.world().reload("networking");
        peer.write(peer.frames(ping(5)));
        EXPECT_EQ(peer.next(Tag::pong).at(1), 5);
    }
}

TEST(Handshake, LogsAWrongKeyAndAnotherProtocol) {
    Game game;
    RawPeer stranger{{game.endpoint().address, noise::KeyPair::generate().public_key}};
    stranger.write(stranger.hello());
    EXPECT_TRUE(stranger.next().is_nil());
    game.until_logged("bad_handshake: the handshake does not decrypt");

    RawPeer browser{game.endpoint()};
    browser.write("GET / HTTP/1.1\r\n\r\n");
    EXPECT_TRUE(browser.next().is_nil());
    game.until_logged("bad_upgrade: this is a game server");
}

TEST_P(AnySocket, APingIsAnsweredWithGameTime) {
    Tapped game{GetParam()};
    RawPeer peer{game.endpoint()};
    peer.greet();
    game.world().advance(Millis{1234});
    peer.write(peer.frames(ping(7)));
    const Millis now = game.world().run([](Job& job) { return job.now(); });
    EXPECT_EQ(to_json(peer.next()), cat("[4,7,", now.count(), "]"));
}

TEST(BadInput, IsNamedAndCostsOnlyItsConnection) {
    struct Case {
        std::string bytes;
        std::string_view code;
        std::string_view words;
        bool sealed = true;
    };
    const std::vector<Case> cases{
        {std::string{"\0\3abc", 5}, "bad_frame", "at least 16 bytes", false},
        {cat('\0', '\x20', std::string(32, 'x')), "bad_frame", "does not decrypt", false},
        {"\xdd\xff\xff\xff\xff", "too_large", "the limit is 16384"},
        {"\x92\x01\xc1", "malformed", ""},
        {"\x92\x01\xa1\xff", "malformed", "UTF-8"},
        {std::string(100, '\x91') + '\x01', "malformed", "nest"},
        {pack("hello"), "bad_message", "must be [0, request"},
        {pack(Value::list()), "bad_message", "must be [0, request"},
        {message(Tag::call, {1, "probe.actor", 5}), "bad_message", "list"},
        {message(Tag::call, {-1, "probe.actor", Value::list()}), "bad_message", "-1"},
        {message(Tag::reset, {1}), "bad_message", "its tag is 6"},
    };
    Game game;
    Client& bystander = game.guest();
    for (const Case& bad : cases) {
        RawPeer peer{game.endpoint()};
        peer.greet().write(bad.sealed ? peer.frames(bad.bytes) : bad.bytes);
        const Value last = peer.next(Tag::closed);
        EXPECT_EQ(last.at(1).as_text(), bad.code);
        EXPECT_TRUE(contains(last.at(2).as_text(), bad.words)) << to_json(last);
        EXPECT_TRUE(contains(game.world().log(), cat(bad.code, ": ", last.at(2).as_text())));
        EXPECT_TRUE(peer.next().is_nil());
    }
    EXPECT_EQ(game.differences(bystander), "[]");
}

TEST(Calls, ReachOnlyWhatIsDeclaredForTheCaller) {
    Game game;
    Client& client = game.connect();
    const auto code = [&](const Name& operation, std::initializer_list<View> args = {}) {
        return refusal_code([&] { game.call(client, operation, args); });
    };
    EXPECT_EQ(code("probe.actor"), "not_logged_in");
    game.call(client, "players.guest");
    EXPECT_EQ(decode<Id>(game.call(client, "probe.actor")), self(client));
    for (const char* name : {"shutdown", "items.create", "players.act", "nothing", ""}) {
        EXPECT_EQ(code(name), "unknown_operation") << name;
    }
    EXPECT_EQ(code("critters.walk", {"north"}), "bad_argument");
    EXPECT_EQ(code("probe.actor", {1, 2, 3, 4, 5, 6, 7, 8}), "bad_argument");
    for (const std::string& refused :
         {code("probe.actor", {1}), code("probe.connection", {1}), code("probe.task"),
          code("players.login"), code("updater.latest", {1})}) {
        EXPECT_NE(refused, "");
        EXPECT_NE(refused, "fault");
    }
    EXPECT_FALSE(client.failure());
}

TEST(Calls, KeepTheTextOfAFaultFromTheClient) {
    Game game;
    Client& client = game.guest();
    EXPECT_EQ(refusal_code([&] { game.call(client, "probe.fault"); }), "fault");
    EXPECT_FALSE(contains(failure_message([&] { game.call(client, "probe.fault"); }), "inner"));
    EXPECT_TRUE(contains(game.world().log(), "an inner detail"));
}

TEST(Calls, WithRequestZeroRunButGetNoReply) {
    Tapped game{Transport::tcp, "max_calls: 1, flush_ms: 0"};
    RawPeer peer{game.endpoint()};
    peer.greet().call(0, "tap.count");
    peer.call(0, "nothing");
    peer.call(1, "tap.count");
    EXPECT_EQ(to_json(peer.next()), "[3,1,null,2]");
}

TEST_P(AnyTransport, AConnectionIsListedAndKnownToWhatItCalls) {
    Tapped game{GetParam()};
    Client& client = game.connect();
    const std::string_view address = GetParam() == Transport::in_process ? "local" : "127.0.0.1";
    EXPECT_EQ(game.call(client, "tap.peer").as_text(), cat(address, " ", name_of(GetParam())));
    const Connection connection = game.connection_of(client);
    const auto info = decode<networking::ConnectionInfo>(game.listed(connection));
    EXPECT_EQ(info.address, address);
    EXPECT_EQ(info.transport, GetParam());
    EXPECT_TRUE(info.greeted && info.round_trip && !info.entity);
    EXPECT_EQ(game.world().admin("status")["connections"].as_int(), 1);

    const Id post = game.bind(connection);
    game.until([&] { return !game.property(post, "tap.round_trip").is_nil(); });
}

TEST_P(AnyTransport, QuittingIsToldFromDropping) {
    Tapped game{GetParam()};
    for (const std::string_view cause : {"quit", "peer_closed"}) {
        client::Connection connection{game.endpoint()};
        connection.send(Tag::call, {1, "probe.connection", Value::list()});
        const Id post = game.bind(decode<Connection>(await(game, connection, Tag::reply).at(3)));
        game.until([&] {
            connection.flush();
            return !game.property(post, "tap.round_trip").is_nil();
        });
        if (cause == "quit") connection.quit();
        connection.fail({"gone", ""});
        game.until([&] { return !game.property(post, "tap.heard").is_nil(); });
        EXPECT_EQ(game.property(post, "tap.heard").as_text(), cause);
        EXPECT_EQ(wire::is_drop(cause), cause != "quit");
        EXPECT_EQ(game.ended(cause), 1);
    }
    EXPECT_EQ(game.world().admin("networking.connections").size(), 0U);
}

TEST(RoundTrip, CannotBeGuessedLowerOrRaisedPastTheCap) {
    Tapped game{Transport::tcp, "max_round_trip_ms: 40"};
    RawPeer peer{game.endpoint()};
    const Connection connection = Tapped::connection_of(peer.greet());
    const Id post = game.bind(connection);
    peer.write(peer.frames(message(Tag::echo, {peer.probe() + 1})));
    Tapped::connection_of(peer);
    EXPECT_TRUE(game.listed(connection)["round_trip"].is_nil());

    const std::int64_t age = game.listed(connection)["age"].as_int();
    game.until([&] { return game.listed(connection)["age"].as_int() > age + 100; });
    peer.write(peer.frames(message(Tag::echo, {peer.probe()})));
    game.until([&] { return !game.property(post, "tap.round_trip").is_nil(); });
    EXPECT_EQ(game.property(post, "tap.round_trip").as_int(), 40);
}

TEST(RoundTrip, IsMeasuredAgainAndAChangeIsTold) {
    Tapped game{Transport::tcp, "max_round_trip_ms: 300, ping_ms: 100, flush_ms: 0"};
    RawPeer peer{game.endpoint()};
    const Connection connection = Tapped::connection_of(peer.greet());
    const Id post = game.bind(connection);
    const auto echo_until = [&](std::int64_t delay, bool slow) {
        game.until([&] {
            const std::int64_t age = game.listed(connection)["age"].as_int();
            game.until([&] { return game.listed(connection)["age"].as_int() >= age + delay; });
            Tapped::connection_of(peer);
            peer.write(peer.frames(message(Tag::echo, {peer.probe()})));
            const Value told = game.property(post, "tap.round_trip");
            return !told.is_nil() && (told.as_int() > 200) == slow;
        });
    };
    EXPECT_NO_THROW(echo_until(450, true));
    EXPECT_NO_THROW(echo_until(0, false));
}

/// The numbers that it has been sent, up to a 0.
std::string numbers(RawPeer& peer) {
    std::string all;
    while (const std::int64_t number = peer.next(unknown_tag).at(1).as_int()) all += cat(number);
    return all;
}

TEST(Binding, DecidesWhoIsSentWhatAndKeepsTheOrder) {
    Tapped game;
    RawPeer ann{game.endpoint()};
    RawPeer bob{game.endpoint()};
    const Connection anns = Tapped::connection_of(ann.greet());
    const Connection bobs = Tapped::connection_of(bob.greet());
    const Id first = game.bind(anns);
    const Id second = game.bind(bobs);
    const Id third = decode<Id>(game.world().admin("tap.post"));
    game.world().run([&](Job& job) {
        const auto number = [](int value) { return message(unknown_tag, {value}); };
        networking::send(job, std::array{first, second}, number(1));
        networking::send(job, std::array{first, second}, number(2));
        networking::send(job, anns, number(3));
        networking::send_to_all(job, number(4));
        networking::bind(job, anns, job.entity(third));
        networking::send(job, std::array{first}, number(5));
        networking::send(job, std::array{third}, number(6));
        networking::bind(job, bobs, job.entity(third));
        networking::send_to_all(job, number(7));
        networking::unbind(job, bobs);
        networking::send(job, std::array{first, second, third}, number(8));
        for (const Connection to : {anns, bobs}) networking::send(job, to, number(0));
    });
    EXPECT_EQ(numbers(ann), "12346");
    EXPECT_EQ(numbers(bob), "1247");

    game.world().advance(Millis{60'000});
    EXPECT_EQ(cause_told(bob), "login_timeout");
    for (const Id post : {first, second, third})
        EXPECT_TRUE(game.property(post, "tap.heard").is_nil());
    const Id late = game.bind(bobs);
    game.until([&] { return !game.property(late, "tap.heard").is_nil(); });
}

TEST(Sending, KeepsTheOrderOfMessagesThatAreSharedAndOfThoseThatAreNot) {
    Tapped game;
    RawPeer ann{game.endpoint()};
    RawPeer bob{game.endpoint()};
    const Connection anns = Tapped::connection_of(ann.greet());
    const Id first = game.bind(anns);
    const Id second = game.bind(Tapped::connection_of(bob.greet()));
    game.world().run([&](Job& job) {
        const std::string padding(1000, 'x');
        const auto long_one = [&](int value) { return message(unknown_tag, {value, padding}); };
        networking::send(job, std::array{first, second}, long_one(1));
        networking::send(job, std::array{second, first}, long_one(2));
        networking::send(job, anns, message(unknown_tag, {3}));
        networking::send(job, std::array{second}, message(unknown_tag, {4}));
        networking::send_to_all(job, long_one(5));
        networking::send(job, std::array{second, Id{1} << 52U, first}, long_one(0));
        networking::close(job, anns, "kicked", "enough");
    });
    EXPECT_EQ(numbers(ann), "1235");
    EXPECT_EQ(cause_told(ann), "kicked");
    EXPECT_EQ(numbers(bob), "1245");
}

}  // namespace
}  // namespace edge
