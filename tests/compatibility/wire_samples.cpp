// Prints, in the form of a record, the bytes that fixed inputs become and what is read from them.
#include <iostream>
#include <stdexcept>

#include <strake/client/client.hpp>
#include <strake/internal/udp.hpp>
#include <strake/internal/websocket.hpp>
#include <strake/msgpack.hpp>
#include <strake/release.hpp>
#include <strake/walk_plan.hpp>

namespace {
using namespace strake;
using wire::Tag;

constexpr std::size_t any_size = 1U << 20U;

void subject(std::string_view name) {
    std::cout << name << '\n';
}

void state(std::string_view aspect, std::string_view value) {
    std::cout << "    " << aspect << ": " << value << '\n';
}

noise::Key key_of(char byte) {
    return noise::Key::from(std::string(noise::key_size, byte));
}

noise::KeyPair pair_of(char byte) {
    return noise::KeyPair::from_secret(key_of(byte));
}

void sample_values() {
    subject("values");
    for (const Value& value :
         {Value{}, Value{true}, Value{127}, Value{-33}, Value{65'536}, Value{INT64_MIN}, Value{2.0},
          Value{"Éa"}, Value{View::bytes("\x01\xff")}, to_value(Cell{4, 7}),
          Value::map({{7, "seven"}, {"a", Value::list()}})}) {
        state(to_hex(pack(value)), to_json(unpack(pack(value))));
    }
}

void sample_handshake() {
    subject("handshake");
    auto client = noise::Handshake::initiate(wire::prologue, pair_of(1).public_key, pair_of(2));
    auto server = noise::Handshake::respond(wire::prologue, pair_of(1), pair_of(3));
    const std::string hello = client.write(pack(Value::map({{"version", wire::version}})));
    state("client", to_hex(hello));
    state("server reads", to_json(unpack(server.read(hello))));
    const std::string answer = server.write("");
    state("server", to_hex(answer));
    client.read(answer);

    wire::Stream sender;
    wire::Stream receiver;
    sender.session = client.session();
    receiver.session = server.session();
    for (const int token : {1, 2}) {
        wire::write(sender.queued, Tag::ping, {token});
        sender.seal();
    }
    state("two frames over TCP", to_hex(sender.unsent.view()));
    receiver.received.append(sender.unsent.view());
    while (receiver.open_frame()) state("server reads", to_hex(*receiver.take_message(any_size)));
}

void sample_websocket() {
    subject("WebSocket");
    const std::string key = "AAAAAAAAAAAAAAAAAAAAAA==";
    state("request", printable(websocket::request("localhost:7450", key)));
    state("acceptance", printable(websocket::acceptance(key)));
    for (const std::size_t size : {3U, 126U}) {
        wire::ByteQueue bytes;
        websocket::write_frame(bytes, {.payload = std::string(size, 'x')}, false);
        state(cat("header of ", size, " bytes"),
              to_hex(bytes.view().substr(0, bytes.size() - size)));
    }
    wire::ByteQueue masked;
    masked.append(from_hex("82830102030493034e"));
    state("82830102030493034e is", to_hex(websocket::take_frame(masked, true, any_size)->payload));
}

void sample_udp() {
    subject("UDP");
    udp::Line client{.name = {std::string(udp::Opening::name_size, 'n')}, .token = key_of(4)};
    udp::Line server = client;
    const std::string opening = client.open();
    state("opening", to_hex(opening));
    state("admitted", to_json(server.admits(*udp::Opening::parse(opening))));

    wire::Stream near;
    wire::Stream far;
    for (const std::string_view text : {"abc", "de"}) {
        near.unsent.append(text);
        const std::string packet = *client.next_packet(near, true);
        state("client", to_hex(packet));
        server.take(packet, far);
    }
    state("server reads", far.received.view());
    far.unsent.append("f");
    const std::string answer = *server.next_packet(far, true);
    state("server", to_hex(answer));
    client.take(answer, near);
    state("opening to resume", to_hex(client.open()));
    state("hang-up", to_hex(udp::hang_up));
    state("ENet's data", cat("resume ", static_cast<int>(udp::Ending::resume), ", refused ",
                             static_cast<int>(udp::Ending::refused)));
    state("window and packet", cat(udp::window, ", ", udp::max_packet_size));
}

void sample_walk(Geometry geometry) {
    subject(cat("walk on ", name_of(geometry)));
    const WalkPlan plan{.start = Millis{7000},
                        .step_time = Millis{250},
                        .origin = {3, 4},
                        .steps = {2, 2, 2, 3},
                        .geometry = geometry,
                        .from = {100, -200},
                        .to = {-300, 50}};
    const std::string bytes = pack(to_value(plan));
    state("bytes", to_hex(bytes));
    const auto read = decode<WalkPlan>(unpack(bytes));
    for (const Millis time : {Millis{7000}, Millis{7400}, read.end()}) {
        const Pose pose = read.pose_at(time);
        state(cat("at ", time.count()),
              cat(to_text(pose.cell), " ", to_json(to_value(pose.offset)), " ", pose.facing));
    }
}

void sample_release() {
    subject("release");
    const std::string seed(release::key_size, '\5');
    const std::string manifest = release::pack_manifest(
        {{"art/a.png", 3, release::hash_of("abc"), false}, {"run", 0, release::hash_of(""), true}});
    state("manifest", to_hex(manifest));
    for (const release::File& file : release::unpack_manifest(manifest)) {
        state("manifest has", cat(file.path, " ", file.size, " ", to_hex(file.hash.data), " ",
                                  to_json(file.executable)));
    }
    const release::Signed published =
        release::sign({"linux-x64", 7, release::hash_of(manifest), std::ssize(manifest)}, seed);
    state("statement", to_hex(published.statement.data));
    state("signature", to_hex(published.signature.data));
    state("public key", to_hex(release::public_key_of(seed)));
    const release::Statement read = release::verify(published, release::public_key_of(seed));
    state("statement has", cat(read.platform, " ", read.serial, " ", read.manifest_size));
}

/// Stands for a server of the first release, in front of the real client.
class OldServer {
public:
    OldServer() {
        client_.flush();
        tcp::receive(socket_.get(), stream_.received);
        auto handshake = noise::Handshake::respond(wire::prologue, pair_of(1));
        const Value hello = unpack(handshake.read(*stream_.take_frame(any_size)));
        subject("client's handshake");
        state("version", to_json(hello["version"]));
        stream_.write_frame(handshake.write(""));
        stream_.session = handshake.session();
    }

    client::Client& client() { return client_; }

    void send(std::string_view name, Tag tag, std::initializer_list<View> items) {
        subject(cat("message ", name));
        wire::write(stream_.queued, tag, items);
        state("server", to_hex(stream_.queued));
        stream_.seal();
        tcp::send(socket_.get(), stream_.unsent);
        client_.service(true);
        if (!client_.failure()) hear();
    }

    /// The client pings by its own clock, so its pings are left out.
    void hear() {
        client_.flush();
        tcp::receive(socket_.get(), stream_.received);
        while (stream_.open_frame()) {
            while (const auto message = stream_.take_message(any_size)) {
                if (wire::tag_of(unpack(*message)) != Tag::ping) state("client", to_hex(*message));
            }
        }
    }

    void change_view(std::string_view name, Tag tag, std::initializer_list<View> items) {
        send(name, tag, items);
        for (const auto& [id, entity] : client_.mirror().entities()) {
            state("mirror", to_json(Value::list({id, entity.type, entity.proto, entity.holder,
                                                 entity.slot, entity.values})));
        }
        state("entities", cat(client_.mirror().entities().size()));
    }

private:
    Descriptor socket_;
    wire::Stream stream_;
    client::Client client_{{.address = {},
                            .key = pair_of(1).public_key,
                            .transport = wire::Transport::in_process,
                            .adopt = [this](int socket) { socket_ = Descriptor{socket}; }}};
};

void state_reply(const client::Reply& reply) {
    state("client gets", reply.failure ? cat(reply.failure->code, ", ", reply.failure->message)
                                       : to_json(reply.result));
}

void sample_view(OldServer& server) {
    const auto entity = [](Id id, View type, Id holder, View slot, const Value& values) {
        return Value::list({id, type, "thing", holder, slot, values});
    };
    const Value self = entity(310, "critter", 70, "", Value::map({{48, "Ada"}}));
    server.change_view("properties", Tag::properties,
                       {Value::map({{48, Value::list({"critters.name", "text", ""})},
                                    {49, Value::list({"toll.seen", "map<text,int>", View{}})}})});
    server.change_view("reset", Tag::reset, {310, Value::list({self}), false});
    server.send("gate", Tag::gate, {"view_sent", 310});
    server.change_view("enter", Tag::enter,
                       {Value::list({entity(311, "item", 310, "hand", Value::map())})});
    server.change_view("leave", Tag::leave, {311});
    server.change_view("set", static_cast<Tag>(wire::first_property_number), {310, "Bea"});
    server.change_view("set, long form", Tag::set, {310, "critters.name", View{}});
    server.change_view("set_element", Tag::set_element, {310, 49, "wolf", 2});
    server.client().on_event([](const client::ViewEvent& event) {
        state("client gets", cat(event.id, " ", event.name, " ", to_json(event.value)));
    });
    server.send("event", Tag::event, {310, "toll.bell", 1.5});
    server.client().compare_view(state_reply);
    const Value values = Value::map({{"toll.seen", Value::map({{"wolf", 2}})}});
    server.send("audit", Tag::audit, {Value::list({entity(310, "critter", 70, "", values)})});
    server.send("audit", Tag::reply, {5, View{}, View{}});
}

void sample_messages() {
    OldServer server;
    client::Client& client = server.client();
    client.call("toll.pay", {70}, state_reply);
    client.call("toll.pay", {}, state_reply);
    client.call("updater.read", {}, state_reply);
    client.call("chat.say", {"hi"});
    server.send("welcome", Tag::welcome, {1, 7000, 30'000});
    state("client is welcomed", to_json(client.welcomed()));
    server.send("reply", Tag::reply, {1, View{}, 12});
    server.send("reply, a refusal", Tag::reply, {2, "too_far", "step up"});
    server.send("bulk", Tag::bulk, {View::bytes(from_hex("940303"))});
    server.send("bulk", Tag::bulk, {View::bytes(from_hex("c0c40101"))});
    server.send("probe", Tag::probe, {9});
    server.send("pong", Tag::pong, {77, 7100});
    std::string ping;
    wire::write(ping, Tag::ping, {77});
    state("answers", to_hex(ping));
    client.on_call("toll.confirm",
                   [&](std::int64_t question, View args) { client.answer(question, args.at(0)); });
    server.send("client_call", Tag::client_call, {6, "toll.confirm", Value::list({true})});
    server.send("client_call, declined", Tag::client_call, {7, "toll.other", Value::list()});
    sample_view(server);
    server.send("of a later release", static_cast<Tag>(47), {"ignored"});
    state("client has failed", to_json(client.failure().has_value()));
}

void sample_endings() {
    OldServer closing;
    closing.send("closed", Tag::closed, {"kicked", "be nice"});
    state_reply({closing.client().failure(), {}});

    OldServer left;
    left.send("welcome", Tag::welcome, {1, 0, 30'000, 2048});
    state("client may send", cat(left.client().max_message_bytes()));
    left.send("quit", Tag::welcome, {1, 0, 30'000});
    left.client().quit();
    left.hear();
}

}  // namespace

int main() {
    try {
        sample_values();
        sample_handshake();
        sample_websocket();
        sample_udp();
        for (const std::string_view name : names_of(Geometry{})) sample_walk(*geometry_named(name));
        sample_release();
        sample_messages();
        sample_endings();
        return 0;
    } catch (const std::exception& failure) {
        std::cerr << failure.what() << '\n';
        return 1;
    }
}
