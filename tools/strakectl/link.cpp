#include "link.hpp"

#include <array>
#include <cerrno>
#include <cstring>
#include <limits>
#include <mutex>
#include <optional>

#include <unistd.h>
#include <zmq.hpp>

#include <strake/files.hpp>
#include <strake/internal/command_line.hpp>
#include <strake/internal/socket_path.hpp>
#include <strake/msgpack.hpp>

#include "keys.hpp"

namespace strake::ctl {
namespace {

constexpr std::string_view socket_name = "admin.sock";
constexpr const char* monitor_address = "inproc://events";
constexpr int monitored_events = ZMQ_EVENT_HANDSHAKE_SUCCEEDED | ZMQ_EVENT_CONNECT_RETRIED |
                                 ZMQ_EVENT_DISCONNECTED | ZMQ_EVENT_HANDSHAKE_FAILED_AUTH |
                                 ZMQ_EVENT_HANDSHAKE_FAILED_PROTOCOL |
                                 ZMQ_EVENT_HANDSHAKE_FAILED_NO_DETAIL;
/// A disconnection can be reported just ahead of the reply that came before it.
constexpr std::chrono::milliseconds last_reply_limit{250};

SocketPath find_socket(const Target& target) {
    const std::string& folder = target.data_folder;
    if (::access(cat(folder, "/", socket_name).c_str(), W_OK) == 0) return {folder, socket_name};
    const int cause = errno;
    if (cause == ENOENT) throw_no_server(target);
    throw Unreachable("unreachable",
                      cat("cannot reach a server in ", folder, ": ", error_text(cause),
                          cause == EACCES ? "; run strakectl as the server's user" : ""));
}

/// Making and ending ZeroMQ contexts starts and stops libpgm, which is not thread-safe.
class GuardedContext {
public:
    GuardedContext() {
        const std::lock_guard lock{mutex()};
        context_.emplace();
    }
    GuardedContext(const GuardedContext&) = delete;
    GuardedContext& operator=(const GuardedContext&) = delete;
    ~GuardedContext() {
        const std::lock_guard lock{mutex()};
        context_.reset();
    }
    zmq::context_t& get() { return *context_; }

private:
    static std::mutex& mutex() {
        static std::mutex one;
        return one;
    }

    std::optional<zmq::context_t> context_;
};

/// A signal, or being stopped and continued, only ends the wait early.
void poll_sockets(std::span<zmq::pollitem_t> items, std::chrono::milliseconds limit) {
    if (zmq_poll(items.data(), static_cast<int>(items.size()), limit.count()) < 0 && errno != EINTR)
        throw zmq::error_t();
}

std::uint16_t take_event(zmq::socket_t& events) {
    zmq::message_t event;
    zmq::message_t address;
    std::uint16_t kind = 0;
    if (events.recv(event) && events.recv(address)) std::memcpy(&kind, event.data(), sizeof kind);
    return kind;
}

void connect_with_keys(zmq::socket_t& socket, const Target& target) {
    socket.set(zmq::sockopt::curve_serverkey, target.server_key);
    socket.set(zmq::sockopt::curve_secretkey, target.secret_key);
    socket.set(zmq::sockopt::curve_publickey, public_key_of(target.secret_key));
    socket.set(zmq::sockopt::ipv6, target.address.starts_with('['));
    if (zmq_connect(socket.handle(), ("tcp://" + target.address).c_str()) != 0) {
        refuse(bad_usage, "--server: '", target.address, "' is not HOST:PORT");
    }
}

}  // namespace

void throw_no_server(const Target& target) {
    throw Unreachable(
        "unreachable",
        cat("no server is running ", target.place(),
            target.is_remote() ? ", or it cannot be reached; check the address and its admin_listen"
                               : "; start one, or name its data folder with --data"));
}

struct Link::Sockets {
    std::optional<SocketPath> path;
    GuardedContext context;
    zmq::socket_t events{context.get(), zmq::socket_type::pair};
    zmq::socket_t requests{context.get(), zmq::socket_type::dealer};
    bool connected = false;
    bool closed = false;
};

Link::Link(const Target& target) : sockets_(std::make_unique<Sockets>()) {
    zmq::socket_t& requests = sockets_->requests;
    requests.set(zmq::sockopt::linger, 0);
    sockets_->events.set(zmq::sockopt::linger, 0);
    // Switching reconnection off instead would discard a reply that has not been read yet.
    requests.set(zmq::sockopt::reconnect_ivl, std::numeric_limits<int>::max() / 4);
    requests.set(zmq::sockopt::handshake_ivl, 0);
    if (zmq_socket_monitor(requests.handle(), monitor_address, monitored_events) != 0) {
        throw zmq::error_t();
    }
    sockets_->events.connect(monitor_address);
    if (target.is_remote()) {
        connect_with_keys(requests, target);
    } else {
        requests.connect("ipc://" + sockets_->path.emplace(find_socket(target)).get());
    }
}

Link::~Link() {
    // ZeroMQ's thread would wait for ever to report an event to a socket that has been closed.
    zmq_socket_monitor(sockets_->requests.handle(), nullptr, 0);
}

void Link::send(View request) {
    // It fails only on a connection that has closed, which `wait` reports.
    if (sockets_->requests.send(zmq::message_t{},
                                zmq::send_flags::sndmore | zmq::send_flags::dontwait)) {
        sockets_->requests.send(zmq::buffer(pack(request)), zmq::send_flags::dontwait);
    }
}

Link::News Link::wait(std::chrono::milliseconds limit, int descriptor) {
    std::array<zmq::pollitem_t, 3> items{{{sockets_->requests.handle(), 0, ZMQ_POLLIN, 0},
                                          {sockets_->events.handle(), 0, ZMQ_POLLIN, 0},
                                          {nullptr, descriptor, ZMQ_POLLIN, 0}}};
    if (sockets_->closed) {
        poll_sockets(std::span{items}.first(1), last_reply_limit);
        return items[0].revents != 0 ? News::reply : News::closed;
    }
    poll_sockets(items, limit);
    if (items[0].revents != 0) return News::reply;
    if (items[1].revents == 0) return News::nothing;
    const std::uint16_t event = take_event(sockets_->events);
    if (event == ZMQ_EVENT_HANDSHAKE_SUCCEEDED) {
        sockets_->connected = true;
        return News::connected;
    }
    sockets_->closed = true;
    if (sockets_->connected) return News::nothing;
    if (event == ZMQ_EVENT_HANDSHAKE_FAILED_AUTH) return News::key_refused;
    return event == ZMQ_EVENT_CONNECT_RETRIED ? News::closed : News::handshake_failed;
}

Value Link::take_reply() {
    zmq::message_t frame;
    bool more = true;
    while (more) more = sockets_->requests.recv(frame) && frame.more();
    Arena arena;
    return unpack_trusted(frame.to_string_view(), arena);
}

}  // namespace strake::ctl
