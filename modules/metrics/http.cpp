#include "http.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <strake/internal/tcp.hpp>

namespace strake::metrics {
namespace {

/// How often deadlines are checked while a connection is open.
constexpr int tick_ms = 50;

Millis steady_time() {
    return std::chrono::floor<Millis>(std::chrono::steady_clock::now().time_since_epoch());
}

std::string serialise(const Response& response, bool with_body = true) {
    return cat("HTTP/1.1 ", response.status, "\r\nContent-Type: ", response.type,
               "\r\nContent-Length: ", response.body.size(),
               "\r\nAllow: GET, HEAD\r\nCache-Control: no-store\r\nConnection: close\r\n\r\n",
               with_body ? std::string_view{response.body} : "");
}

/// Whether a blank line ends the header within the limit.
bool has_whole_header(std::string_view request) {
    const std::string_view allowed = request.substr(0, max_request_bytes);
    return allowed.find("\n\r\n") != std::string_view::npos ||
           allowed.find("\n\n") != std::string_view::npos;
}

bool may_try_again() {
    return errno == EAGAIN || errno == EINTR;
}

}  // namespace

HttpServer::HttpServer(Host host, int listener, std::vector<Exchange> exchanges, Millis patience,
                       Handler handler)
    : host_(host),
      listener_(listener),
      exchanges_(std::move(exchanges)),
      patience_(patience),
      handler_(std::move(handler)),
      thread_([this] { run(); }) {}

HttpServer::~HttpServer() {
    for (const Exchange& exchange : hand_over()) ::close(exchange.socket);
}

std::vector<Exchange> HttpServer::hand_over() {
    stop_.raise();
    if (thread_.joinable()) thread_.join();
    return std::exchange(exchanges_, {});
}

void HttpServer::run() {
    for (std::vector<pollfd> watched;;) {
        watched = {{stop_.descriptor(), POLLIN, 0}, {resting_ ? -1 : listener_, POLLIN, 0}};
        const std::size_t first = watched.size();
        for (const Exchange& exchange : exchanges_) {
            watched.push_back({exchange.socket,
                               exchange.unsent.data.empty() ? short{POLLIN} : short{POLLOUT}, 0});
        }
        ::poll(watched.data(), watched.size(), exchanges_.empty() && !resting_ ? -1 : tick_ms);
        if (watched[0].revents != 0) return;
        for (std::size_t i = 0; i < exchanges_.size(); ++i) {
            Exchange& exchange = exchanges_[i];
            const bool goes_on = watched[first + i].revents == 0 || advance(exchange);
            if (!goes_on || steady_time() >= exchange.deadline)
                ::close(std::exchange(exchange.socket, -1));
        }
        std::erase_if(exchanges_, [](const Exchange& exchange) { return exchange.socket < 0; });
        resting_ = false;
        if (watched[1].revents != 0) accept_one();
    }
}

void HttpServer::accept_one() {
    Descriptor socket = tcp::accept(listener_);
    if (!socket) {
        resting_ = !may_try_again() && errno != ECONNABORTED;
        return;
    }
    if (exchanges_.size() >= max_exchanges) {
        ::close(exchanges_.front().socket);
        exchanges_.erase(exchanges_.begin());
    }
    exchanges_.push_back({socket.release(), steady_time() + patience_});
}

bool HttpServer::advance(Exchange& exchange) const {
    std::string& unsent = exchange.unsent.data;
    if (unsent.empty()) {
        std::array<char, max_request_bytes> buffer{};
        const ssize_t got = ::recv(exchange.socket, buffer.data(), buffer.size(), 0);
        if (got <= 0) return got < 0 && may_try_again();
        // Closing with input unread would reset the connection, and lose the answer.
        if (exchange.answered) return true;
        std::string& request = exchange.request.data;
        request.append(buffer.data(), static_cast<std::size_t>(got));
        if (!has_whole_header(request) && request.size() < max_request_bytes) return true;
        unsent = respond_to(std::exchange(request, {}));
        exchange.answered = true;
    }
    const ssize_t sent = ::send(exchange.socket, unsent.data(), unsent.size(), MSG_NOSIGNAL);
    if (sent < 0) return may_try_again();
    unsent.erase(0, static_cast<std::size_t>(sent));
    if (unsent.empty()) ::shutdown(exchange.socket, SHUT_WR);
    return true;
}

std::string HttpServer::respond_to(std::string_view request) const {
    if (!has_whole_header(request)) {
        return serialise({"431 Request Header Fields Too Large",
                          cat("a request has at most ", max_request_bytes, " bytes\n")});
    }
    const std::string_view line = request.substr(0, request.find('\n'));
    const std::size_t first = line.find(' ');
    const std::size_t last = line.rfind(' ');
    if (first == last || !line.substr(last).starts_with(" HTTP/1.")) {
        return serialise({"400 Bad Request", "that is no HTTP/1 request\n"});
    }
    const std::string_view method = line.substr(0, first);
    if (method != "GET" && method != "HEAD")
        return serialise({"405 Method Not Allowed", "use GET\n"});
    const std::string_view target = line.substr(first + 1, last - first - 1);
    try {
        return serialise(handler_(target.substr(0, target.find('?'))), method == "GET");
    } catch (const std::exception& cause) {
        host_.error("cannot answer a request: ", cause.what());
        return serialise({"500 Internal Server Error", "the server's log says why\n"},
                         method == "GET");
    }
}

}  // namespace strake::metrics
