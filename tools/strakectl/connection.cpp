#include "connection.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <limits>
#include <mutex>

#include <unistd.h>
#include <zmq.hpp>

#include <strake/files.hpp>
#include <strake/msgpack.hpp>

namespace strake::ctl {
namespace {

using std::chrono::milliseconds;

constexpr std::string_view socket_name = "admin.sock";
constexpr const char* monitor_address = "inproc://events";
constexpr milliseconds handshake_limit{5000};
/// A disconnection can be reported just ahead of the reply that came before it.
constexpr milliseconds last_reply_limit{250};
constexpr milliseconds for_ever{-1};

[[noreturn]] void no_server(const std::string& folder) {
    throw Unreachable("unreachable", cat("no server is running in ", folder,
                                         "; start one, or name its data folder with --data"));
}

SocketPath find_socket(const std::string& folder) {
    if (::access(cat(folder, "/", socket_name).c_str(), W_OK) == 0) return {folder, socket_name};
    const int cause = errno;
    if (cause == ENOENT) no_server(folder);
    throw Unreachable("unreachable",
                      cat("cannot reach a server in ", folder, ": ", error_text(cause)));
}

/// Making and ending ZeroMQ contexts starts and stops libpgm, which is not thread-safe.
class Context {
public:
    Context() {
        const std::lock_guard lock{mutex()};
        context_.emplace();
    }
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context() {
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

bool readable(zmq::socket_t& socket, milliseconds limit) {
    zmq::pollitem_t item{socket.handle(), 0, ZMQ_POLLIN, 0};
    return zmq::poll(&item, 1, limit) > 0;
}

}  // namespace

class Connection::Socket {
public:
    Socket(const std::string& folder, milliseconds limit) : path_(find_socket(folder)) {
        requests_.set(zmq::sockopt::linger, 0);
        events_.set(zmq::sockopt::linger, 0);
        // Switching reconnection off instead would discard a reply that has not been read yet.
        requests_.set(zmq::sockopt::reconnect_ivl, std::numeric_limits<int>::max() / 4);
        const int wanted = ZMQ_EVENT_HANDSHAKE_SUCCEEDED | ZMQ_EVENT_CONNECT_RETRIED;
        if (zmq_socket_monitor(requests_.handle(), monitor_address, wanted) != 0) {
            throw zmq::error_t();
        }
        events_.connect(monitor_address);
        requests_.connect("ipc://" + path_.get());
        // ZeroMQ would queue a request for an absent or frozen server and deliver it any time
        // later, so nothing is sent until the server has shown that it is listening.
        if (!readable(events_, limit)) {
            throw Unreachable("timeout",
                              cat("the server in ", folder, " does not answer; nothing was sent"));
        }
        if (take_event() != ZMQ_EVENT_HANDSHAKE_SUCCEEDED) no_server(folder);
    }

    std::string exchange(std::string_view request, milliseconds limit) {
        requests_.send(zmq::buffer(request), zmq::send_flags::none);
        std::array<zmq::pollitem_t, 2> items{
            {{requests_.handle(), 0, ZMQ_POLLIN, 0}, {events_.handle(), 0, ZMQ_POLLIN, 0}}};
        if (zmq::poll(items, limit) == 0) {
            throw Unreachable("timeout",
                              "no reply in time; the server has the request and may "
                              "still finish it");
        }
        zmq::message_t reply;
        if (!readable(requests_, last_reply_limit) || !requests_.recv(reply)) {
            throw Unreachable("disconnected",
                              "the server went away before it replied; check "
                              "whether the operation took effect");
        }
        return reply.to_string();
    }

private:
    std::uint16_t take_event() {
        zmq::message_t event;
        zmq::message_t address;
        std::uint16_t kind = 0;
        if (events_.recv(event) && events_.recv(address)) {
            std::memcpy(&kind, event.data(), sizeof kind);
        }
        return kind;
    }

    SocketPath path_;
    Context context_;
    zmq::socket_t events_{context_.get(), zmq::socket_type::pair};
    zmq::socket_t requests_{context_.get(), zmq::socket_type::req};
};

Connection::Connection(const std::string& data_folder, std::optional<milliseconds> timeout)
    : socket_(std::make_unique<Socket>(
          data_folder, std::min(timeout.value_or(handshake_limit), handshake_limit))),
      timeout_(timeout) {}

Connection::~Connection() = default;

Value Connection::call(std::string_view operation, View args) {
    const std::string request = pack(Value::map({{"op", operation}, {"args", args}}));
    const std::string bytes = socket_->exchange(request, timeout_.value_or(for_ever));
    Arena arena;
    const View reply = unpack_trusted(bytes, arena);
    if (reply["ok"].as_bool()) return reply["result"];
    refuse(reply["error"]["code"].as_text(), reply["error"]["message"].as_text());
}

}  // namespace strake::ctl
