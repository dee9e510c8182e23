#include "endpoint.hpp"

#include <bit>
#include <cstring>

#include <sys/stat.h>
#include <unistd.h>
#include <zmq.hpp>

#include <strake/failure.hpp>
#include <strake/internal/socket_path.hpp>
#include <strake/msgpack.hpp>

#include "../crash.hpp"
#include "backlogs.hpp"

namespace strake::kernel {
namespace {

using Frames = std::vector<std::string>;

/// Up to this size a request is read and refused; past it, ZeroMQ drops the connection.
constexpr std::int64_t max_local_frame = std::int64_t{64} << 20U;
constexpr std::int64_t max_remote_frame = std::int64_t{4} << 20U;
constexpr std::size_t max_frames = 8;
/// For each connection. Past the first, the sender waits; past the second, replies are lost.
constexpr int max_unread_requests = 8;
constexpr int max_unread_replies = 2048;
constexpr int linger_ms = 500;
constexpr int handshake_ms = 10'000;
constexpr std::chrono::milliseconds between_looks_at_remotes{50};

struct Received {
    /// The first few, each cut to the size of a request.
    Frames frames;
    std::size_t size = 0;
    std::string address;
    std::string user;
    int connection = -1;
};

Received take_message(zmq::socket_t& socket) {
    Received received;
    for (zmq::message_t frame; zmq_msg_recv(frame.handle(), socket.handle(), ZMQ_DONTWAIT) >= 0;) {
        received.size += frame.size();
        if (received.frames.size() < max_frames) {
            received.frames.emplace_back(
                frame.to_string_view().substr(0, AdminEndpoint::max_request));
        }
        if (frame.more()) continue;
        if (const char* text = zmq_msg_gets(frame.handle(), "Peer-Address"))
            received.address = text;
        if (const char* text = zmq_msg_gets(frame.handle(), "User-Id")) received.user = text;
        received.connection = zmq_msg_get(frame.handle(), ZMQ_SRCFD);
        break;
    }
    return received;
}

/// Returns 0 or an `errno` value.
int send_message(zmq::socket_t& socket, const Frames& frames) {
    for (const std::string& frame : frames) {
        const int more = &frame != &frames.back() ? ZMQ_SNDMORE : 0;
        if (zmq_send(socket.handle(), frame.data(), frame.size(), more | ZMQ_DONTWAIT) < 0)
            return zmq_errno();
    }
    return 0;
}

zmq::socket_t make_router(zmq::context_t& context, std::int64_t max_frame, std::uint64_t threads) {
    zmq::socket_t router{context, zmq::socket_type::router};
    router.set(zmq::sockopt::linger, linger_ms);
    router.set(zmq::sockopt::maxmsgsize, max_frame);
    router.set(zmq::sockopt::rcvhwm, max_unread_requests);
    router.set(zmq::sockopt::sndhwm, max_unread_replies);
    // Or it would drop replies without a word.
    router.set(zmq::sockopt::router_mandatory, true);
    router.set(zmq::sockopt::affinity, threads);
    return router;
}

/// ZeroMQ gives a local peer's address as "localhost:UID:GID:PID".
std::string local_origin(const std::string& address) {
    const std::size_t uid = address.find(':') + 1;
    if (uid == 0) return "socket";
    return cat("socket, uid ", address.substr(uid, address.find(':', uid) - uid), ", pid ",
               address.substr(address.rfind(':') + 1));
}

Asker stranger(const std::string& key, const std::string& address) {
    return {"(unknown key)", Role::viewer, cat("tcp ", address, ", key ", key)};
}

std::string encode_reply(const Outcome& outcome, View id) {
    Arena arena;
    const Scratch scratch{arena};
    const bool ok = outcome.status == STRAKE_OK;
    const std::string text =
        is_utf8(outcome.message) ? std::string{outcome.message} : printable(outcome.message);
    const std::string_view key = ok ? "result" : "error";
    const View body =
        ok ? outcome.result : scratch.map({{"code", outcome.code}, {"message", text}});
    return pack(id.is_nil() ? scratch.map({{"ok", ok}, {key, body}})
                            : scratch.map({{"ok", ok}, {key, body}, {"id", id}}));
}

}  // namespace

struct AdminEndpoint::Outbox {
    struct Letter {
        bool is_remote;
        int connection;
        Frames frames;
    };

    static Reply reply_to(const std::shared_ptr<Outbox>& self, Letter envelope, View id) {
        return [self, envelope = std::move(envelope), id = Value{id}](const Outcome& outcome) {
            Letter letter = envelope;
            letter.frames.push_back(encode_reply(outcome, id));
            const std::lock_guard lock{self->mutex};
            self->letters.push_back(std::move(letter));
            self->signal.raise();
        };
    }

    std::mutex mutex;
    Signal signal;
    std::vector<Letter> letters;
    bool closing = false;
};

struct AdminEndpoint::Sockets {
    Sockets(const std::string& folder, int threads)
        : path(folder, "admin.sock"), context(threads) {}
    Sockets(const Sockets&) = delete;
    Sockets& operator=(const Sockets&) = delete;
    ~Sockets() {
        // An event that nobody can take would block its I/O thread.
        if (remote) zmq_socket_monitor(remote.handle(), nullptr, 0);
    }

    SocketPath path;
    zmq::context_t context;
    zmq::socket_t local = make_router(context, max_local_frame, 1);
    zmq::socket_t zap;
    zmq::socket_t remote;
    zmq::socket_t arrivals;
    std::unique_ptr<Backlogs> backlogs;
};

AdminEndpoint::AdminEndpoint(Core& core, Console& console, AllowedKeys& keys)
    : core_(core),
      console_(console),
      keys_(keys),
      outbox_(std::make_shared<Outbox>()),
      sockets_(
          std::make_unique<Sockets>(core.config.data, core.config.admin_listen.empty() ? 1 : 2)) {
    if (!core.config.admin_listen.empty()) listen_on_tcp();
    try {
        sockets_->local.bind("ipc://" + sockets_->path.get());
    } catch (const zmq::error_t& error) {
        refuse("bad_data_folder", "cannot listen at ", core.config.data,
               "/admin.sock: ", error.what());
    }
    ::chmod(sockets_->path.get().c_str(), 0600);
    thread_ = std::thread{[this] { serve(); }};
}

void AdminEndpoint::listen_on_tcp() {
    const KeyPair pair = server_keys(core_.config.data);
    std::string address = core_.config.admin_listen;
    if (core_.options.any_ports) address = address.substr(0, address.rfind(':')) + ":0";
    try {
        // First, since CURVE lets any key in while no handler is there.
        sockets_->zap = {sockets_->context, zmq::socket_type::rep};
        sockets_->zap.set(zmq::sockopt::linger, 0);
        sockets_->zap.bind("inproc://zeromq.zap.01");
        // On an I/O thread of its own, so that a flood of handshakes leaves the local socket alone.
        zmq::socket_t& remote = sockets_->remote =
            make_router(sockets_->context, max_remote_frame, 2);
        remote.set(zmq::sockopt::curve_server, true);
        remote.set(zmq::sockopt::curve_secretkey, pair.secret_key);
        remote.set(zmq::sockopt::zap_domain, "strake");
        remote.set(zmq::sockopt::handshake_ivl, handshake_ms);
        remote.set(zmq::sockopt::tcp_keepalive, 1);
        remote.set(zmq::sockopt::ipv6, address.starts_with('['));
        zmq_socket_monitor(remote.handle(), "inproc://arrivals", ZMQ_EVENT_ACCEPTED);
        sockets_->arrivals = {sockets_->context, zmq::socket_type::pair};
        sockets_->arrivals.set(zmq::sockopt::rcvhwm, 0);
        sockets_->arrivals.connect("inproc://arrivals");
        remote.bind("tcp://" + address);
        address = remote.get(zmq::sockopt::last_endpoint).substr(std::string_view{"tcp://"}.size());
    } catch (const zmq::error_t& error) {
        refuse("cannot_listen", "'admin_listen': cannot listen at ", address, ": ", error.what());
    }
    sockets_->backlogs = std::make_unique<Backlogs>(
        static_cast<std::uint16_t>(std::stoi(address.substr(address.rfind(':') + 1))));
    keys_.set_door(address, to_hex(pair.public_key));
    core_.log.info("the remote console listens at ", address, " with the key ",
                   to_hex(pair.public_key));
}

AdminEndpoint::~AdminEndpoint() {
    std::unique_lock lock{outbox_->mutex};
    outbox_->closing = true;
    outbox_->signal.raise();
    lock.unlock();
    thread_.join();
    ::unlink(sockets_->path.get().c_str());
}

void AdminEndpoint::serve() {
    const CrashStack crash_stack;
    const bool has_remote{sockets_->remote};
    do {
        std::array<zmq_pollitem_t, 4> items{{{nullptr, outbox_->signal.descriptor(), ZMQ_POLLIN, 0},
                                             {sockets_->local.handle(), 0, ZMQ_POLLIN, 0},
                                             {sockets_->remote.handle(), 0, ZMQ_POLLIN, 0},
                                             {sockets_->zap.handle(), 0, ZMQ_POLLIN, 0}}};
        zmq_poll(items.data(), has_remote ? 4 : 2,
                 has_remote ? between_looks_at_remotes.count() : -1);
        if (has_remote) look_at_remotes();
        if (items[1].revents != 0) receive(false);
        if (items[2].revents != 0) receive(true);
        if (items[3].revents != 0) answer_handshake();
    } while (send_replies());
}

bool AdminEndpoint::send_replies() {
    outbox_->signal.clear();
    std::unique_lock lock{outbox_->mutex};
    const std::vector<Outbox::Letter> letters = std::exchange(outbox_->letters, {});
    const bool closing = outbox_->closing;
    lock.unlock();
    for (const auto& [is_remote, connection, frames] : letters) {
        const int failure = send_message(is_remote ? sockets_->remote : sockets_->local, frames);
        if (failure == EAGAIN && std::has_single_bit(++lost_replies_)) {
            core_.log.warn("a console does not read its replies; ", lost_replies_,
                           " have been dropped");
        }
        if (failure != 0 || !is_remote) continue;
        for (const std::string& frame : frames)
            sockets_->backlogs->queued_reply(connection, frame.size());
    }
    return !closing;
}

void AdminEndpoint::look_at_remotes() {
    // An event is its kind in two bytes, and then the descriptor.
    for (Frames event; !(event = take_message(sockets_->arrivals).frames).empty();) {
        int connection = -1;
        std::memcpy(&connection, &event.front().at(2), sizeof connection);
        sockets_->backlogs->accepted(connection);
    }
    if (Steady::now() < next_look_) return;
    next_look_ = Steady::now() + between_looks_at_remotes;
    if (sockets_->backlogs->trim() > 0 && std::has_single_bit(++trims_)) {
        core_.log.warn(
            "closed remote consoles that held too much memory: in unfinished requests, "
            "in unread replies, or by their number");
    }
    console_.cancel_if([this](const Asker& asker) {
        if (asker.key.empty()) return false;
        const std::optional<Asker> holder = keys_.find(asker.key);
        return !holder || holder->role < asker.role;
    });
}

/// ZAP: a request is version, id, domain, address, identity, mechanism, key.
void AdminEndpoint::answer_handshake() {
    Frames asked = take_message(sockets_->zap).frames;
    if (asked.empty()) return;
    asked.resize(max_frames);
    const std::string key = to_hex(asked[6]);
    const bool allowed = asked[5] == "CURVE" && keys_.find(key);
    if (!allowed && console_.turn_away(stranger(key, asked[3]), "forbidden"))
        core_.log.warn("refused a console at ", asked[3], ": its key ", key, " is not allowed");
    send_message(sockets_->zap, {"1.0", asked[1], allowed ? "200" : "400", "", key, ""});
}

void AdminEndpoint::receive(bool is_remote) {
    auto [frames, size, address, key, connection] =
        take_message(is_remote ? sockets_->remote : sockets_->local);
    if (frames.empty()) return;
    if (is_remote) sockets_->backlogs->took_request(connection);
    // The envelope is the sender's identity and, from a REQ socket, all up to an empty frame.
    const auto delimiter = std::ranges::find(frames, "");
    const auto body_start = delimiter != frames.end() ? delimiter + 1 : frames.begin() + 1;
    const Frames body{body_start, frames.end()};
    const Outbox::Letter envelope{is_remote, connection, {frames.begin(), body_start}};

    std::optional<Asker> asker =
        is_remote ? keys_.find(key) : Asker{"local", Role::admin, local_origin(address)};
    if (asker && is_remote) asker->from = "tcp " + address;
    Value request;
    View id;
    try {
        if (size > max_request)
            refuse("too_large", "the request has ", size, " bytes, and the limit is ", max_request);
        if (body.size() != 1) refuse("bad_request", "a request is one frame, not ", body.size());
        request = unpack(body.front());
        if (request.kind() == Kind::map && request["id"].size() <= Console::max_id)
            id = request["id"];
        if (!asker) refuse("forbidden", "your key is no longer allowed");
    } catch (const Refusal& refusal) {
        console_.turn_away(asker.value_or(stranger(key, address)), refusal.code());
        Outbox::reply_to(outbox_, envelope, id)({STRAKE_REFUSED, refusal.code(), refusal.what()});
        return;
    }
    console_.handle(*asker, request, Outbox::reply_to(outbox_, envelope, id));
}

}  // namespace strake::kernel
