// What a client sends as the server reads it, and what a server sends as the client reads it.
#include <algorithm>

#include <strake/api/players.hpp>
#include <strake/client/internal/connection.hpp>
#include <strake/client/mirror.hpp>
#include <strake/msgpack.hpp>

#include "fuzzing.hpp"
#include "gateway.hpp"

namespace strake::fuzz {
namespace {

using networking::Link;
using networking::Stage;

const noise::KeyPair& server_keys() {
    static const auto keys = noise::KeyPair::from_secret({});
    return keys;
}

/// One connection to a gateway of its own.
class Visit {
public:
    Visit(Stage stage, bool encrypted)
        : gateway_({.version = networking::state_version,
                    .listeners = {},
                    .secret = server_keys().secret,
                    .next_id = next_id()}) {
        auto [ours, theirs] = socket_pair();
        socket_ = std::move(ours);
        Link link;
        link.socket = theirs.release();
        link.address = "127.0.0.1";
        link.stage = stage;
        link.stream.encrypted = encrypted;
        link_ = gateway_.links.admit(std::move(link));
    }
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit() { gateway_.close(); }

    void send_raw(std::string_view bytes) {
        link_->stream.received.append(bytes);
        gateway_.turn();
    }

    void shake_hands(std::string_view hello) {
        static const auto ephemeral = noise::KeyPair::generate();
        auto handshake =
            noise::Handshake::initiate(wire::prologue, server_keys().public_key, ephemeral);
        client_.write_frame(handshake.write(hello));
        send_raw(std::exchange(client_.unsent, {}).view());
        tcp::receive(socket_.get(), client_.received);
        const std::string choice = handshake.read(client_.take_frame(SIZE_MAX).value());
        client_.session = handshake.session(choice.empty() ? noise::Algorithm::chacha_poly
                                                           : noise::Algorithm::aes_gcm);
    }

    /// Whatever they are, the answers must be fit for a client.
    void send(std::string_view messages) {
        client_.seal(messages);
        send_raw(std::exchange(client_.unsent, {}).view());
        refusal_from({"peer_closed"}, [&] { tcp::receive(socket_.get(), client_.received); });
        while (client_.open_frame()) {
            while (const auto bytes = client_.take_message(SIZE_MAX)) mirror_.apply(unpack(*bytes));
        }
    }

    void log_in() {
        shake_hands(pack(Value::map({{"version", wire::version}})));
        for (const Name& operation : {players::guest.name, players::ready.name}) {
            send(pack(Value::list({0, 1, operation.view(), Value::list()})));
        }
        expect(mirror_.self() != nullptr, "a guest could not log in");
    }

    /// With each number from -1 to -16 replaced by the id of something in view.
    Value aimed(View value) const {
        constexpr std::int64_t aims = 16;
        if (value.kind() == Kind::integer && value.as_int() < 0 && value.as_int() >= -aims) {
            const auto& seen = mirror_.entities();
            return std::next(seen.rbegin(), ~value.as_int() % std::ssize(seen))->first;
        }
        if (value.kind() != Kind::list) return value;
        Value items = Value::list();
        for (const View item : value.items()) items.push(aimed(item));
        return items;
    }

private:
    static std::uint64_t next_id() {
        static std::uint64_t last = 0;
        return ++last;
    }

    Gateway gateway_;
    Descriptor socket_;
    Link* link_ = nullptr;
    wire::Stream client_;
    client::Mirror mirror_;
};

/// From the first byte on, or behind a TLS proxy, where nothing is encrypted.
template <bool encrypted>
void try_connection(std::string_view input) {
    Visit visit{encrypted ? Stage::first_byte : Stage::upgrade, encrypted};
    visit.send_raw(input.substr(0, input.size() / 2));
    visit.send_raw(input.substr(input.size() / 2));
}

/// The handshake's payload, and then messages.
void try_stranger(std::string_view input) {
    std::string_view messages = input;
    Arena arena;
    if (refusal_from({"malformed"}, [&] { unpack_next(messages, arena); })) messages = {};
    constexpr std::size_t room = wire::max_handshake_size - noise::key_size - noise::tag_size;
    Visit visit{Stage::first_byte, true};
    visit.shake_hands(input.substr(0, std::min(room, input.size() - messages.size())));
    visit.send(messages);
}

void try_player(std::string_view input) {
    Visit visit{Stage::first_byte, true};
    visit.log_in();
    const Value messages = take_values(input);
    for (const View message : messages.items()) visit.send(pack(visit.aimed(message)));
    visit.send(input);
}

/// The splitter and the decoder must agree on where a value ends.
void try_splitting(std::string_view input) {
    wire::Splitter splitter;
    std::size_t size = 0;
    refusal_from({"too_large"}, [&] {
        for (std::size_t end = 0; end <= input.size() && size == 0; ++end) {
            size = splitter.measure(input.substr(0, end), input.size());
        }
    });
    std::string_view rest = input;
    Arena arena;
    Value value;
    if (refusal_from({"malformed"}, [&] { value = unpack_next(rest, arena); })) return;
    expect(size == input.size() - rest.size(), "the splitter ends the value at ", size);
    expect(unpack(pack(value)) == value && is_utf8(to_json(value)), "no round trip");
}

/// Each text is a UDP packet.
void try_packets(std::string_view input) {
    udp::Line line;
    wire::Stream stream;
    stream.unsent.append(std::string(udp::max_packet_size + 1, 'x'));
    const Value packets = take_values(input);
    refusal_from({"bad_frame", "wrong_type"}, [&] {
        for (const View packet : packets.items()) {
            if (const auto opening = udp::Opening::parse(packet.as_bytes())) {
                expect(!line.admits(*opening), "an opening passed without the token");
                line.rewind();
            }
            line.next_packet(stream, true);
            line.take(packet.as_bytes(), stream);
            expect(line.in_flight <= stream.unsent.size(), "more is in flight than was sent");
        }
    });
}

/// Asks what a client asks of its mirror after each message.
void read_mirror(const client::Mirror& mirror) {
    for (const client::ViewEvent& event : mirror.events()) {
        expect(event.entity == nullptr || event.entity->id == event.id, "an event is mistaken");
    }
    for (const auto& [id, entity] : mirror.entities()) {
        expect(std::ranges::count(mirror.children(entity.holder), &entity) == 1, "entity ", id,
               " is not among its holder's");
        refusal_from({}, [&] { mirror.visibility(id); });
        refusal_from({}, [&] { entity.cell_at(Millis{5000}); });
    }
}

void apply_to(client::Mirror& mirror, View message) {
    const auto before = mirror.entities();
    const auto cause = refusal_from({}, [&] {
        if (!mirror.apply(message) && wire::tag_of(message) == wire::Tag::audit) {
            mirror.differences(message);
        }
    });
    if (cause) expect(mirror.entities() == before, "it changed, yet refused: ", cause->what());
    read_mirror(mirror);
}

void try_mirror(std::string_view input) {
    client::Mirror mirror;
    const Value messages = take_values(input);
    for (const View message : messages.items()) apply_to(mirror, message);
}

/// The payload of the server's handshake, as bytes, and then its messages.
void try_server(std::string_view input) {
    Arena arena;
    std::string_view choice;
    if (refusal_from({}, [&] { choice = unpack_next(input, arena).as_bytes(); })) return;
    Descriptor socket;
    client::Connection connection{
        {{}, server_keys().public_key, wire::Transport::in_process, [&](int adopted) {
             socket = Descriptor{adopted};
         }}};
    connection.flush();
    wire::Stream server;
    tcp::receive(socket.get(), server.received);
    auto handshake = noise::Handshake::respond(wire::prologue, server_keys(), server_keys());
    handshake.read(server.take_frame(SIZE_MAX).value());
    server.write_frame(handshake.write(choice));
    server.session = handshake.session();
    server.seal(input);
    tcp::send(socket.get(), server.unsent);

    connection.receive();
    client::Mirror mirror;
    while (const auto message = connection.next()) apply_to(mirror, *message);
    connection.flush();
}

}  // namespace

std::vector<Trial> trials() {
    return {try_connection<true>, try_connection<false>, try_stranger, try_player,
            try_splitting,        try_packets,           try_mirror,   try_server};
}

}  // namespace strake::fuzz
