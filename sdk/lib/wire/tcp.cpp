#include <array>
#include <cerrno>
#include <charconv>
#include <memory>

#include <arpa/inet.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <strake/internal/tcp.hpp>

namespace strake::tcp {
namespace {

constexpr std::size_t max_read = 65536;
constexpr std::string_view mapped_prefix = "::ffff:";

using Resolved = std::unique_ptr<addrinfo, decltype(&::freeaddrinfo)>;

Resolved resolve(const Address& address, std::string_view failure_code) {
    addrinfo hints{};
    hints.ai_socktype = SOCK_STREAM;
    hints.ai_flags = AI_NUMERICSERV;
    addrinfo* found = nullptr;
    const int error =
        ::getaddrinfo(address.host.c_str(), cat(address.port).c_str(), &hints, &found);
    if (error != 0) {
        refuse(failure_code, "cannot resolve '", printable(address.host),
               "': ", ::gai_strerror(error));
    }
    return {found, &::freeaddrinfo};
}

Descriptor open_socket(const addrinfo& where) {
    return Descriptor{::socket(where.ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)};
}

void set_option(const Descriptor& socket, int level, int option, int value) {
    ::setsockopt(socket.get(), level, option, &value, sizeof value);
}

/// Accepted sockets inherit this from their listener.
void tune(const Descriptor& socket) {
    set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1);
}

Address address_from(int socket, int (*query)(int, sockaddr*, socklen_t*)) {
    sockaddr_storage storage{};
    auto* raw = reinterpret_cast<sockaddr*>(&storage);
    socklen_t size = sizeof storage;
    std::array<char, NI_MAXHOST> host{};
    std::array<char, NI_MAXSERV> port{};
    if (query(socket, raw, &size) != 0 ||
        ::getnameinfo(raw, size, host.data(), host.size(), port.data(), port.size(),
                      NI_NUMERICHOST | NI_NUMERICSERV) != 0) {
        return {};
    }
    std::string_view text{host.data()};
    if (text.starts_with(mapped_prefix) && text.find('.') != std::string_view::npos) {
        text.remove_prefix(mapped_prefix.size());
    }
    return {std::string{text}, static_cast<std::uint16_t>(std::stoi(port.data()))};
}

bool would_block() {
    return errno == EAGAIN || errno == EINTR;
}

}  // namespace

Address Address::parse(std::string_view text) {
    const std::size_t colon = text.rfind(':');
    std::string_view host = text.substr(0, colon);
    const std::string_view digits = colon == std::string_view::npos ? "" : text.substr(colon + 1);
    if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
    Address address{std::string{host}};
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), address.port);
    if (host.empty() || error != std::errc{} || end != digits.end() || address.port == 0) {
        refuse("bad_address", "'", printable(text), "' is not HOST:PORT, as in 127.0.0.1:7450");
    }
    return address;
}

std::string Address::text() const {
    return host.find(':') == std::string::npos ? cat(host, ":", port) : cat("[", host, "]:", port);
}

bool is_numeric(const std::string& host) {
    in6_addr parsed{};
    return ::inet_pton(AF_INET, host.c_str(), &parsed) == 1 ||
           ::inet_pton(AF_INET6, host.c_str(), &parsed) == 1;
}

bool is_loopback(std::string_view host) {
    return host.starts_with("127.") || host == "::1";
}

Descriptor listen(const Address& address) {
    const Resolved where = resolve(address, "cannot_listen");
    Descriptor socket = open_socket(*where);
    if (socket) {
        tune(socket);
        set_option(socket, SOL_SOCKET, SO_REUSEADDR, 1);
    }
    if (!socket || ::bind(socket.get(), where->ai_addr, where->ai_addrlen) != 0 ||
        ::listen(socket.get(), SOMAXCONN) != 0) {
        const std::string cause = error_text(errno);
        refuse("cannot_listen", "cannot listen on ", address.text(), ": ", cause);
    }
    return socket;
}

Descriptor accept(int listener) {
    return Descriptor{::accept4(listener, nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC)};
}

Descriptor connect(const Address& address) {
    const Resolved all = resolve(address, "unreachable");
    // A name such as localhost has both kinds of address, and servers default to IPv4.
    const addrinfo* where = all.get();
    while (where != nullptr && where->ai_family != AF_INET) where = where->ai_next;
    if (where == nullptr) where = all.get();
    Descriptor socket = open_socket(*where);
    if (!socket ||
        (::connect(socket.get(), where->ai_addr, where->ai_addrlen) != 0 && errno != EINPROGRESS)) {
        const std::string cause = error_text(errno);
        refuse("unreachable", "cannot connect to ", address.text(), ": ", cause);
    }
    tune(socket);
    return socket;
}

Address local_address(int socket) {
    return address_from(socket, ::getsockname);
}

Address peer_address(int socket) {
    return address_from(socket, ::getpeername);
}

bool receive(int socket, wire::ByteQueue& into) {
    std::array<char, max_read> buffer;  // Clearing it would cost more than the read.
    const ssize_t got = ::recv(socket, buffer.data(), buffer.size(), 0);
    if (got == 0) refuse("peer_closed", "the other side closed the connection");
    if (got < 0 && would_block()) return false;
    if (got < 0) refuse("connection_lost", error_text(errno));
    into.append({buffer.data(), static_cast<std::size_t>(got)});
    return true;
}

void send(int socket, wire::ByteQueue& from) {
    if (from.empty()) return;
    const ssize_t sent = ::send(socket, from.view().data(), from.size(), MSG_NOSIGNAL);
    if (sent < 0 && !would_block()) refuse("connection_lost", error_text(errno));
    if (sent > 0) from.consume(static_cast<std::size_t>(sent));
}

std::uint64_t raise_descriptor_limit() {
    rlimit limit{};
    ::getrlimit(RLIMIT_NOFILE, &limit);
    const rlimit raised{limit.rlim_max, limit.rlim_max};
    return ::setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur;
}

}  // namespace strake::tcp
