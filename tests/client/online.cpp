#include "online.hpp"

#include <stdexcept>

#include <poll.h>
#include <sys/socket.h>

#include <strake/api/networking.hpp>
#include <strake/internal/websocket.hpp>
#include <strake/msgpack.hpp>

#include "support/paths.hpp"

namespace online {
namespace {

constexpr Millis patience{60'000};

constexpr std::string_view prototypes = R"(
field: {type: map, maps.grid: open.tmx}
cave: {type: map, maps.grid: open.tmx}
player: {type: critter, probe.for_owner: inherited}
villager: {type: critter}
coin: {type: item, items.stackable: true}
bag: {type: item}
)";

void wait_for(const Descriptor& socket, short event) {
    pollfd watched{socket.get(), event, 0};
    if (::poll(&watched, 1, patience.count()) == 0) throw std::runtime_error("timed out");
}

constexpr std::string_view upgrade_key = "dGhlIHNhbXBsZSBub25jZQ==";

/// A test may leave a client alone for any length of time.
std::string patient(const std::string& networking) {
    return contains(networking, "idle_seconds") ? networking : "idle_seconds: 3600, " + networking;
}

Descriptor socket_to(const wire::Endpoint& server) {
    if (server.transport != wire::Transport::in_process) return tcp::connect(server.address);
    std::array<int, 2> ends{-1, -1};
    ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, ends.data());
    server.adopt(ends[1]);
    return Descriptor{ends[0]};
}

}  // namespace

Game::Game(const Settings& settings)
    : config_(cat("modules:\n", settings.stored ? "  persistence:\n" : "",
                  "  content: {paths: [prototypes.yaml]}\n"
                  "  maps: {generate: [field, cave]}\n"
                  "  critters:\n  items:\n  replication:\n"
                  "  updater: {folder: published}\n"
                  "  probe: {file: '",
                  support::build_path("tests/client/probe.so"), "'}\n  networking: {",
                  patient(settings.networking), "}\n  accounts: {hash_kib: 8, ", settings.accounts,
                  "}\n  players: {linger_seconds: ", settings.linger_seconds, ", ",
                  settings.players, "}\n", settings.more)),
      transport_(settings.transport) {
    folder_.write("prototypes.yaml", prototypes);
    folder_.write("open.tmx", map_file(40, 10));
    folder_.write("published/.keep", "");
    restart();
}

void Game::restart() {
    world_.reset();
    world_.emplace(folder_, config_);
}

void Game::edit_content(std::string_view from, std::string_view to) {
    std::string text = read_file(folder_ / "prototypes.yaml", std::size_t{1} << 20U);
    folder_.write("prototypes.yaml", text.replace(text.find(from), from.size(), to));
    world_->reload("content");
}

Id Game::map(std::string_view proto) {
    return decode<Id>(world_->admin("maps.find", {{"proto", proto}}));
}

std::int64_t Game::players() {
    return world_->admin("status")["players"].as_int();
}

std::int64_t Game::coins(Id holder) {
    return world_->admin("items.count", {{"holder", holder}, {"proto", "coin"}}).as_int();
}

void Game::teleport(Id critter, std::string_view proto, Cell at) {
    world_->admin("critters.transfer",
                  {{"critter", critter}, {"map", map(proto)}, {"at", to_value(at)}});
}

wire::Endpoint Game::endpoint(wire::Transport transport) {
    wire::Endpoint server;
    if (transport == wire::Transport::in_process) {
        server.key = noise::Key::from(from_hex(world_->admin("networking.public_key").as_text()));
        server.adopt = [this](int socket) {
            if (!world_) refuse("unreachable", "the server has stopped");
            world_->run([&](Job& job) { job.call(networking::adopt, socket); });
        };
    } else if (transport == wire::Transport::plain_websocket) {
        const Value listeners = world_->admin("networking.listeners");
        server.address = tcp::Address::parse(listeners["plain_websocket"].as_text());
    } else {
        server = wire::Endpoint::read(folder_ / "data");
    }
    server.fall_back_after = patience;
    return server.over(transport);
}

Client& Game::connect(const wire::Endpoint& server) {
    return clients_.emplace_back(server);
}

Client& Game::connect_with(client::Options options) {
    return clients_.emplace_back(endpoint(), std::move(options));
}

Client& Game::guest(Cell at) {
    Client& client = connect();
    teleport(decode<Id>(call(client, "players.guest")["critter"]), "field", at);
    call(client, "probe.actor");
    return client;
}

Value Game::call(Client& client, const Name& operation, std::initializer_list<View> args) {
    return await([&](Client::OnReply done) { client.call(operation, args, std::move(done)); });
}

std::string Game::differences(Client& client) {
    return to_json(await([&](Client::OnReply done) { client.compare_view(std::move(done)); }));
}

std::string Game::cause_of_end(Client& client) {
    until([&] { return client.failure().has_value(); });
    return client.failure()->code;
}

void Game::until(const std::function<bool()>& condition) {
    std::vector<Client*> all;
    all.reserve(clients_.size());
    for (Client& client : clients_) all.push_back(&client);
    const auto deadline = client::LocalClock::now() + patience;
    while (!condition()) {
        if (client::LocalClock::now() > deadline) {
            throw std::runtime_error(cat("timed out; the log is:\n", world_ ? world_->log() : ""));
        }
        client::pump(all, Millis{5});
    }
}

void Game::until_logged(std::string_view text) {
    until([&] { return contains(world_->log(), text); });
}

Value Game::await(const std::function<void(Client::OnReply)>& ask) {
    std::optional<client::Reply> answer;
    ask([&](const client::Reply& reply) { answer = reply; });
    until([&] { return answer.has_value(); });
    if (answer->failure) refuse(answer->failure->code, answer->failure->message);
    return answer->result;
}

RawPeer::RawPeer(const wire::Endpoint& server, std::optional<std::string> upgrade)
    : socket_(socket_to(server)),
      handshake_(noise::Handshake::initiate(wire::prologue,
                                            server.transport == wire::Transport::plain_websocket
                                                ? noise::KeyPair::generate().public_key
                                                : server.key)) {
    stream_.encrypted = server.transport != wire::Transport::plain_websocket;
    if (stream_.encrypted && server.transport != wire::Transport::websocket) return;
    stream_.framing = wire::Framing::websocket_client;
    write(std::move(upgrade).value_or(upgrade_request()));
    upgrading_ = true;
}

std::string RawPeer::upgrade_request(std::string_view fields) {
    std::string request = websocket::request("localhost", upgrade_key);
    return request.insert(request.size() - 2, fields);
}

std::string RawPeer::hello(View payload) {
    stream_.write_frame(stream_.encrypted ? handshake_.write(pack(payload)) : pack(payload));
    return std::string{std::exchange(stream_.unsent, {}).view()};
}

noise::Algorithm RawPeer::read_handshake() {
    if (!stream_.encrypted) return {};
    std::optional<std::string_view> frame;
    while (!upgraded() || !(frame = stream_.take_frame(wire::max_handshake_size))) {
        if (!receive()) throw std::runtime_error("the server hung up during the handshake");
    }
    const std::string choice = handshake_.read(*frame);
    const bool is_aes = !choice.empty() && unpack(choice)["cipher"] == "AESGCM";
    stream_.session = is_aes ? handshake_.session(noise::Algorithm::aes_gcm) : handshake_.session();
    return stream_.session.sending.algorithm;
}

bool RawPeer::upgraded() {
    if (upgrading_) upgrading_ = !websocket::take_acceptance(stream_.received, upgrade_key);
    return !upgrading_;
}

RawPeer& RawPeer::greet() {
    write(hello());
    read_handshake();
    next(wire::Tag::welcome);
    return *this;
}

std::string RawPeer::frames(std::string_view plain) {
    stream_.queued = plain;
    stream_.seal();
    return std::string{std::exchange(stream_.unsent, {}).view()};
}

void RawPeer::write(std::string_view bytes) {
    wire::ByteQueue rest;
    rest.append(bytes);
    while (!rest.empty()) {
        wait_for(socket_, POLLOUT);
        tcp::send(socket_.get(), rest);
    }
}

void RawPeer::call(std::int64_t request, std::string_view operation, View args) {
    write(frames(message(wire::Tag::call, {request, operation, args})));
}

Value RawPeer::next_of_any_kind() {
    try {
        do {
            if (const auto bytes = stream_.take_message(std::string::npos)) {
                transcript_ += *bytes;
                return unpack(*bytes);
            }
        } while ((upgraded() && stream_.open_frame()) || receive());
    } catch (const Refusal& cause) {
        if (cause.code() != "peer_closed") throw;
    }
    return {};
}

Value RawPeer::next() {
    Value found = next_of_any_kind();
    while (!found.is_nil() && wire::tag_of(found) == wire::Tag::probe) {
        probe_ = found.at(1).as_int();
        found = next_of_any_kind();
    }
    return found;
}

std::string RawPeer::read_until(std::string_view part) {
    while (!contains(stream_.received.view(), part)) {
        if (!receive()) break;
    }
    return std::string{stream_.received.view()};
}

Value RawPeer::next(wire::Tag wanted) {
    for (Value found = next(); !found.is_nil(); found = next()) {
        if (wire::tag_of(found) == wanted) return found;
    }
    throw std::runtime_error(cat("the server hung up before message ", static_cast<int>(wanted)));
}

bool RawPeer::has_input() const {
    pollfd watched{socket_.get(), POLLIN, 0};
    return ::poll(&watched, 1, 0) > 0;
}

bool RawPeer::receive() {
    wait_for(socket_, POLLIN);
    try {
        tcp::receive(socket_.get(), stream_.received);
        return true;
    } catch (const Refusal&) {
        return false;
    }
}

std::string map_file(int width, int height, int wall) {
    std::string tiles;
    for (int cell = 0; cell < width * height; ++cell) {
        tiles += cell >= width && cell % width == wall ? "1," : "0,";
    }
    tiles.pop_back();
    return cat("<map orientation='orthogonal' tilewidth='8' tileheight='8' width='", width,
               "' height='", height, "'><layer name='Collision'><data encoding='csv'>", tiles,
               "</data></layer></map>");
}

std::string message(wire::Tag tag, std::initializer_list<View> items) {
    std::string bytes;
    wire::write(bytes, tag, items);
    return bytes;
}

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

}  // namespace online
