#include <set>

#include <gtest/gtest.h>
#include <sys/stat.h>

#include <strake/msgpack.hpp>

#include "client/online.hpp"
#include "client/probe.hpp"
#include "support/paths.hpp"

namespace {
using namespace online;
using wire::Tag;

/// More than the system's socket buffers take.
constexpr std::size_t large = 8'000'000;

std::string ping(std::int64_t token) {
    return message(Tag::ping, {token});
}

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

TEST(Listener, TellsClientsOfAShutdownAndWithdrawsItsEndpoint) {
    Game game;
    Client& player = game.guest();
    Client& visitor = game.connect();
    game.call(visitor, "probe.connection");
    game.stop();
    EXPECT_EQ(game.cause_of_end(player), "shutdown");
    EXPECT_EQ(game.cause_of_end(visitor), "shutdown");
    EXPECT_EQ(refusal_code([&] { game.endpoint(); }), "unreachable");
}

TEST(Handshake, NamesAVersionThatDoesNotMatch) {
    Game game;
    RawPeer peer{game.endpoint()};
    peer.write(peer.hello(Value::map({{"version", 99}})));
    peer.read_handshake();
    const Value last = peer.next(Tag::closed);
    EXPECT_EQ(last.at(1).as_text(), "bad_version");
    EXPECT_TRUE(contains(last.at(2).as_text(), "version 99"));
    EXPECT_TRUE(peer.next().is_nil());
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

TEST(Ping, IsAnsweredWithGameTime) {
    Game game;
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

TEST(Limits, CallsBeyondThoseInFlightWaitAndKeepTheirOrder) {
    Game game{{.networking = "max_calls: 2, flush_ms: 0"}};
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

TEST(Limits, AFloodIsSlowedToTheRateAndDelaysNobodyElse) {
    Game game{{.networking = "messages_per_second: 10, message_burst: 5"}};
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

TEST(Limits, AClientThatDoesNotLogInIsClosed) {
    Game game{{.networking = "login_seconds: 5"}};
    RawPeer silent{game.endpoint()};
    Client& player = game.guest();
    Client& visitor = game.connect();
    game.call(visitor, "probe.connection");
    game.world().advance(Millis{5000});
    EXPECT_EQ(game.cause_of_end(visitor), "login_timeout");
    EXPECT_TRUE(silent.next().is_nil());
    EXPECT_EQ(game.differences(player), "[]");
}

TEST(Limits, AFullServerSaysSo) {
    Game game{{.networking = "max_connections: 1"}};
    Client& player = game.guest();
    EXPECT_EQ(game.cause_of_end(game.connect()), "server_full");
    EXPECT_EQ(game.differences(player), "[]");
}

TEST(Limits, AClientThatDoesNotReadIsClosedWithItsFirstCause) {
    Game game{{.networking = "max_backlog_bytes: 65536"}};
    Client& bystander = game.guest();
    RawPeer peer{game.endpoint()};
    peer.greet().call(1, "players.guest");
    peer.next(Tag::reply);
    peer.call(2, "probe.blob", Value::list({large}));
    game.until([&] { return peer.has_input(); });
    peer.write(peer.frames(ping(1)));
    game.until([&] { return game.players() == 1; });
    EXPECT_EQ(game.differences(bystander), "[]");

    EXPECT_EQ(peer.next(Tag::closed).at(1).as_text(), "too_slow");
    EXPECT_TRUE(contains(game.world().log(), "closed: too_slow"));
    EXPECT_FALSE(contains(game.world().log(), "peer_closed"));
}

TEST(Swap, KeepsHalfAHandshakeHalfAFrameAndHalfAMessage) {
    Game game;
    RawPeer greeting{game.endpoint()};
    const std::string hello = greeting.hello();
    greeting.write(hello.substr(0, 20));

    RawPeer talking{game.endpoint()};
    talking.greet();
    const std::string split = ping(1'000'000);
    const std::string first = talking.frames(ping(1) + split.substr(0, 3));
    const std::string second = talking.frames(split.substr(3));
    // One write, so the pong shows that the server has read the halves too.
    talking.write(first + second.substr(0, 9));
    talking.next(Tag::pong);

    game.world().reload("networking");
    game.world().reload("networking");
    talking.write(second.substr(9));
    EXPECT_EQ(talking.next(Tag::pong).at(1).as_int(), 1'000'000);
    greeting.write(hello.substr(20));
    greeting.read_handshake();
    EXPECT_EQ(wire::tag_of(greeting.next()), Tag::welcome);
}

TEST(Swap, KeepsUnsentBytes) {
    Game game;
    RawPeer peer{game.endpoint()};
    peer.greet().call(1, "probe.blob", Value::list({large}));
    game.until([&] { return peer.has_input(); });
    game.world().reload("networking");
    EXPECT_TRUE(peer.next(Tag::reply).at(3).as_bytes() == probe::pattern(large));
}

TEST(Swap, KeepsCallsThatAreInFlightOrHeldBack) {
    Game game;
    Client& client = game.guest();
    int answered = 0;
    for (int round = 0; round < 5; ++round) {
        for (int i = 0; i < 200; ++i) {
            client.call("probe.actor", {}, [&](const auto& reply) { answered += !reply.failure; });
        }
        client.flush();
        game.world().reload("networking");
    }
    game.until([&] { return answered == 1000; });
    EXPECT_EQ(game.differences(client), "[]");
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

TEST(Swap, ThatFailsLeavesEveryoneConnected) {
    Game game;
    Client& client = game.guest();
    const std::string path = support::build_path("tests/modules/networking/failing_networking.so");
    EXPECT_TRUE(contains(failure_message([&] { game.world().reload("networking", path); }),
                         "this version cannot start"));
    game.guest();
    EXPECT_EQ(game.differences(client), "[]");
}

TEST(Swap, ToAnotherAddressIsRefusedAndKeepsEveryoneConnected) {
    Game game;
    Client& client = game.guest();
    const auto configure = [&](const char* key, View value) {
        return refusal_code([&] {
            game.world().admin("modules.configure",
                               {{"name", "networking"}, {"settings", Value::map({{key, value}})}});
        });
    };
    EXPECT_EQ(configure("port", 0), "needs_restart");
    EXPECT_EQ(configure("address", "127.0.0.2"), "needs_restart");
    EXPECT_EQ(configure("max_calls", 8), "");
    game.world().admin("modules.rollback", {{"name", "networking"}});
    game.guest();
    EXPECT_EQ(game.differences(client), "[]");
}

}  // namespace
