#include <gtest/gtest.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <strake/api/critters.hpp>
#include <strake/client/terrain.hpp>
#include <strake/msgpack.hpp>

#include "online.hpp"
#include "probe.hpp"

namespace {
using namespace online;

TEST(GameClock, TrustsTheShortestRecentRoundTrip) {
    const client::LocalClock::time_point zero;
    client::GameClock clock;
    const auto sample = [&](int sent, int received, int game_time) {
        clock.add_sample(zero + Millis{sent}, zero + Millis{received}, Millis{game_time});
    };
    sample(0, 20, 5010);
    sample(100, 900, 5110);
    EXPECT_EQ(clock.at(zero + Millis{1000}).count(), 6000);

    // The game clock has stood still for a second.
    for (int sent = 2000; sent < 2400; sent += 100) sample(sent, sent + 40, sent + 4020);
    EXPECT_EQ(clock.at(zero + Millis{3000}).count(), 7000);
}

TEST(Client, GetsRepliesThatSpanFrames) {
    Game game;
    EXPECT_TRUE(game.call(game.connect(), "probe.blob", {300'000}).as_bytes() ==
                probe::pattern(300'000));
}

TEST(Client, IgnoresTheTagsAndGatesOfANewerServer) {
    Game game;
    Client& client = game.guest();
    game.until([&] { return client.gate() == players::Gate::ready; });
    const Id critter = self(client);
    std::string novelties;
    wire::write(novelties, static_cast<wire::Tag>(47), {"new"});
    wire::write(novelties, wire::Tag::gate, {"queued", critter});
    game.world().run([&](Job& job) { networking::send(job, std::array{critter}, novelties); });
    EXPECT_EQ(game.differences(client), "[]");
    EXPECT_EQ(client.gate(), players::Gate::ready);
}

/// The code with which a call on a new connection fails.
std::string failure_of(Game& game, const wire::Endpoint& server) {
    Client client{server};
    std::string code;
    client.call("probe.connection", {}, [&](const auto& reply) { code = reply.failure->code; });
    game.until([&] {
        client::pump(std::array{&client}, Millis{5});
        return !code.empty();
    });
    return code;
}

TEST(Client, TellsAWrongKeyFromAServerThatIsGone) {
    Game game;
    const wire::Endpoint server = game.endpoint();
    EXPECT_EQ(failure_of(game, {server.address, noise::KeyPair::generate().public_key}),
              "bad_handshake");

    // A port that is bound but not listening stays ours, and refuses connections.
    const Descriptor reserved{::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    sockaddr_in any_port{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
    ASSERT_EQ(::bind(reserved.get(), reinterpret_cast<sockaddr*>(&any_port), sizeof any_port), 0);
    EXPECT_EQ(failure_of(game, {tcp::local_address(reserved.get()), server.key}), "unreachable");
}

TEST(Terrain, ComesInChunksAndOnlyFromTheWantedGrid) {
    Game game;
    game.folder().write("open.tmx", map_file(500, 300, 20));
    game.world().reload("content");
    Client& player = game.guest();
    const auto chunk_at = [&](std::int64_t offset) {
        return decode<maps::TerrainChunk>(game.call(player, "maps.terrain", {offset}));
    };
    const Resource wanted = player.mirror().map()->get(maps::grid);
    client::Terrain terrain{wanted};
    EXPECT_FALSE(client::Terrain{Resource{"another"}}.add(chunk_at(0)));
    EXPECT_FALSE(terrain.add(chunk_at(1)));
    for (int chunks = 0; chunks < 3; ++chunks) {
        EXPECT_EQ(terrain.grid(), nullptr);
        ASSERT_TRUE(terrain.add(chunk_at(terrain.next_offset())));
    }
    ASSERT_NE(terrain.grid(), nullptr);
    const auto served = game.world().run([&](Job& job) { return job.host().resource(wanted); });
    EXPECT_NE(served.find(terrain.grid()->bytes()), std::string_view::npos);
    for (const std::int64_t offset : {-1, 500 * 300}) {
        EXPECT_EQ(refusal_code([&] { chunk_at(offset); }), "bad_offset");
    }
}

TEST(Terrain, RefusesChunksThatMakeNoGrid) {
    const auto refusal_of = [](const char* geometry, std::int32_t width, std::size_t cells) {
        return refusal_code([&] {
            client::Terrain{Resource{}}.add({{}, geometry, width, 2, 0, {std::string(cells, 0)}});
        });
    };
    EXPECT_EQ(refusal_of("square", 2, 4), "");
    EXPECT_EQ(refusal_of("square", 2, 5), "bad_grid");
    EXPECT_EQ(refusal_of("square", 2, 0), "bad_grid");
    EXPECT_EQ(refusal_of("square", INT32_MAX, 4), "bad_grid");
    EXPECT_EQ(refusal_of("round", 2, 4), "bad_grid");
}

}  // namespace
