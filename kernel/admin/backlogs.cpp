#include "backlogs.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include <linux/tcp.h>
#include <netinet/in.h>
#include <sys/socket.h>

namespace strake::kernel {
namespace {

/// Empty if ZeroMQ has closed the descriptor, which may be someone else's by now.
std::optional<tcp_info> traffic_of(int connection, std::uint16_t port) {
    // An IPv4 address has its port in the same place.
    sockaddr_in6 address{};
    socklen_t address_size = sizeof address;
    tcp_info info{};
    socklen_t info_size = sizeof info;
    const bool is_ours =
        ::getsockname(connection, reinterpret_cast<sockaddr*>(&address), &address_size) == 0 &&
        ntohs(address.sin6_port) == port &&
        ::getsockopt(connection, IPPROTO_TCP, TCP_INFO, &info, &info_size) == 0;
    return is_ours ? std::optional{info} : std::nullopt;
}

}  // namespace

void Backlogs::took_request(int connection) {
    if (const auto traffic = traffic_of(connection, port_))
        connections_[connection].taken = traffic->tcpi_bytes_received;
}

void Backlogs::queued_reply(int connection, std::size_t size) {
    connections_[connection].queued += size;
}

std::size_t Backlogs::trim() {
    std::vector<std::pair<std::uint64_t, int>> held;
    std::uint64_t total = 0;
    for (auto at = connections_.begin(); at != connections_.end();) {
        auto& [connection, marks] = *at;
        const auto traffic = traffic_of(connection, port_);
        if (!traffic) {
            at = connections_.erase(at);
            continue;
        }
        const std::uint64_t received = traffic->tcpi_bytes_received;
        const std::uint64_t delivered = traffic->tcpi_bytes_acked;
        // Framing makes the stream longer than the replies.
        marks.queued = std::max(marks.queued, delivered);
        const std::uint64_t bytes = (received - std::min(received, marks.taken)) +
                                    (marks.queued - delivered) +
                                    (marks.taken == 0 ? newcomer_bytes : 0);
        held.emplace_back(bytes, connection);
        total += bytes;
        ++at;
    }
    std::ranges::sort(held, std::greater{});
    std::size_t ended = 0;
    for (; total > max_bytes; ++ended) {
        const auto [bytes, connection] = held.at(ended);
        ::shutdown(connection, SHUT_RDWR);
        connections_.erase(connection);
        total -= bytes;
    }
    return ended;
}

}  // namespace strake::kernel
