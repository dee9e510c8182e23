#include "edge_fixture.hpp"

#include "support/paths.hpp"

namespace edge {

INSTANTIATE_TEST_SUITE_P(Over, AnyTransport, ::testing::ValuesIn(transports), transport_name);
INSTANTIATE_TEST_SUITE_P(Over, AnySocket,
                         ::testing::Values(Transport::tcp, Transport::websocket,
                                           Transport::in_process, Transport::plain_websocket),
                         transport_name);

Tapped::Tapped(Transport transport, const std::string& networking)
    : Game({.networking =
                (transport == Transport::plain_websocket ? "plain_port: 0, " : "") + networking,
            .transport = transport}) {
    world().admin(
        "modules.load",
        {{"name", "tap"}, {"path", support::build_path("tests/modules/networking/tap.so")}});
}

Connection Tapped::connection_of(Client& client) {
    return decode<Connection>(call(client, "probe.connection"));
}

Connection Tapped::connection_of(RawPeer& peer) {
    peer.call(1, "probe.connection");
    return decode<Connection>(peer.next(Tag::reply).at(3));
}

Id Tapped::bind(Connection connection) {
    const Id post = decode<Id>(world().admin("tap.post"));
    world().run([&](Job& job) { networking::bind(job, connection, job.entity(post)); });
    return post;
}

Value Tapped::property(Id entity, std::string_view name) {
    return world().admin("entities.get", {{"id", entity}})["properties"][name];
}

Value Tapped::listed(Connection connection) {
    const Value all = world().admin("networking.connections");
    for (const View entry : all.items()) {
        if (entry["connection"] == View{connection.id}) return entry;
    }
    return {};
}

std::int64_t Tapped::ended(std::string_view cause) {
    const Value count = world().admin("networking.disconnects")[cause];
    return count.is_nil() ? 0 : count.as_int();
}

void Tapped::mark_blobs_as_bulk() {
    world().run([](Job& job) { networking::mark_bulk(job, "probe.blob"); });
    // The reply follows the order through the same channel.
    connection_of(connect());
}

void Tapped::fail_a_swap() {
    const std::string path = support::build_path("tests/modules/networking/failing_networking.so");
    EXPECT_TRUE(contains(failure_message([&] { world().reload("networking", path); }),
                         "this version cannot start"));
}

std::string Tapped::configure(const char* key, View value, bool dry_run) {
    return refusal_code([&] {
        world().admin("modules.configure", {{"name", "networking"},
                                            {"settings", Value::map({{key, value}})},
                                            {"dry_run", dry_run}});
    });
}

std::string ping(std::int64_t token) {
    return message(Tag::ping, {token});
}

std::string cause_told(RawPeer& peer) {
    return std::string{peer.next(Tag::closed).at(1).as_text()};
}

Value await(Game& game, client::Connection& connection, Tag wanted) {
    Value found;
    game.until([&] {
        connection.flush();
        connection.receive();
        while (const auto next = connection.next()) {
            if (wire::tag_of(*next) == wanted) found = *next;
        }
        return !found.is_nil();
    });
    return found;
}

std::string masked(const websocket::Frame& frame) {
    wire::ByteQueue bytes;
    websocket::write_frame(bytes, frame, true);
    return std::string{bytes.view()};
}

std::string payload_of(std::string_view frame) {
    wire::ByteQueue bytes;
    bytes.append(frame);
    return std::string{websocket::take_frame(bytes, true, frame.size()).value().payload};
}

void Chatter::say(int calls) {
    for (int i = 0; i < calls; ++i) {
        const std::int64_t turn = asked_++;
        const bool counts = turn % 2 == 0;
        const std::string text = probe::pattern(static_cast<std::size_t>(turn * 37 % 9000));
        const Value expected = counts ? Value{(turn / 2) + 1} : Value{View::bytes(text)};
        auto check = [this, turn, expected](const client::Reply& reply) {
            EXPECT_EQ(answered_++, turn);
            EXPECT_TRUE(reply.result == expected) << (reply.failure ? reply.failure->message : "");
        };
        if (counts) {
            client_.call("tap.count", {}, std::move(check));
        } else {
            client_.call("tap.echo", {expected}, std::move(check));
        }
    }
    client_.flush();
}

}  // namespace edge
