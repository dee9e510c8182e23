#include "greeter.hpp"

#include <strake/internal/websocket.hpp>
#include <strake/msgpack.hpp>

namespace strake::networking {
namespace {

/// WebSocket pings and fragments. The message rate takes over after the handshake.
constexpr std::int64_t max_extra_frames = 64;

bool offers_aes_gcm(std::string_view payload) {
    try {
        const Value hello = unpack(payload);
        return hello["cipher"] == to_value(noise::Algorithm::aes_gcm);
    } catch (const Refusal&) {
        // `read_hello` says what is wrong with it, once the client can be told.
        return false;
    }
}

void read_hello(Link& link, std::string_view payload) {
    std::int64_t version = 0;
    try {
        const Value hello = unpack(payload);
        version = hello["version"].as_int();
        if (link.over_udp()) link.line.token = decode<noise::Key>(hello["token"]);
    } catch (const Refusal& cause) {
        refuse("bad_version", "the handshake must carry {version: ", wire::version,
               link.over_udp() ? ", token}: " : "}: ", cause.what());
    }
    if (version != wire::version) {
        refuse("bad_version", "the client speaks version ", version, " and the server version ",
               wire::version, "; use a client that matches");
    }
}

}  // namespace

void Greeter::greet(Link& link) {
    if (link.stage == Stage::first_byte && !link.stream.received.empty()) choose_transport(link);
    if (link.stage == Stage::upgrade) upgrade(link);
    if (link.stage == Stage::handshake) shake_hands(link);
}

void Greeter::choose_transport(Link& link) const {
    // As the start of a length, a letter would mean far more than a handshake may have.
    const char first = link.stream.received.view().front();
    const bool http = first >= 'A' && first <= 'Z';
    link.transport = http ? wire::Transport::websocket : wire::Transport::tcp;
    link.stage = http ? Stage::upgrade : Stage::handshake;
    if (settings_.listening.accepts(link.transport)) return;
    const std::string why = cat("networking.transports lacks ", name_of(link.transport));
    if (http) link.stream.unsent.append(websocket::rejection(why));
    refuse("bad_transport", why);
}

void Greeter::upgrade(Link& link) {
    try {
        const auto request = websocket::take_request(link.stream.received);
        if (!request) return;
        link.stage = Stage::handshake;
        if (!link.stream.encrypted) believe_proxy(link, request->forwarded_for);
        link.stream.unsent.append(websocket::acceptance(request->key));
        link.stream.framing = wire::Framing::websocket_server;
    } catch (const Refusal& cause) {
        link.stream.unsent.append(websocket::rejection(cause.what()));
        throw;
    }
}

void Greeter::believe_proxy(Link& link, const std::string& address) {
    if (!address.empty()) {
        if (printable(address) != address || !tcp::is_numeric(address)) {
            refuse("bad_upgrade", "X-Forwarded-For must end in an IP address");
        }
        link.address = address;
    }
    Admission& admission = links_.admission();
    admission.remove(link);
    const bool worth_telling = admission.judge(link, host_.now());
    admission.add(link);
    if (!worth_telling) refuse(link.surplus, admission.explain(link));
}

void Greeter::shake_hands(Link& link) {
    wire::Stream& stream = link.stream;
    const auto frame = stream.take_frame(wire::max_handshake_size);
    if (stream.extra_frames > max_extra_frames) {
        refuse("bad_handshake", "more than ", max_extra_frames, " frames came before it");
    }
    if (!frame) return;
    std::string hello{*frame};
    if (stream.encrypted) {
        noise::Handshake handshake = noise::Handshake::respond(wire::prologue, keys_);
        hello = handshake.read(*frame);
        if (offers_aes_gcm(hello) && noise::has_aes_gcm()) {
            const Value choice = Value::map({{"cipher", to_value(noise::Algorithm::aes_gcm)}});
            stream.write_frame(handshake.write(pack(choice)));
            stream.session = handshake.session(noise::Algorithm::aes_gcm);
        } else {
            stream.write_frame(handshake.write(""));
            stream.session = handshake.session();
        }
    }
    link.stage = Stage::messages;
    read_hello(link, hello);
    if (!link.surplus.empty()) refuse(link.surplus, links_.admission().explain(link));
    wire::write(stream.queued, wire::Tag::welcome,
                {wire::version, host_.now().count(), settings_.idle_time.count(),
                 settings_.max_message_bytes});
}

}  // namespace strake::networking
