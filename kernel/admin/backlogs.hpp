// Bounds the memory that remote consoles make ZeroMQ hold. Its own limits count whole messages, so
// they stop neither a request of endless frames nor large replies that nobody reads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>

namespace strake::kernel {

/// Goes by TCP's own byte counts. A connection is its descriptor, which ZeroMQ owns. One thread.
class Backlogs {
public:
    /// Of all connections together.
    static constexpr std::uint64_t max_bytes = std::uint64_t{64} << 20U;
    /// What a connection counts as until its first request, which also bounds their number.
    static constexpr std::uint64_t newcomer_bytes = max_bytes / 256;

    explicit Backlogs(std::uint16_t port) : port_(port) {}

    void accepted(int connection) { connections_[connection] = {}; }
    void took_request(int connection);
    void queued_reply(int connection, std::size_t size);
    /// Ends the connections that hold most until the rest are within the limit. Returns how many.
    std::size_t trim();

private:
    /// Places in the two directions of its byte stream.
    struct Marks {
        std::uint64_t taken = 0;
        std::uint64_t queued = 0;
    };

    const std::uint16_t port_;
    std::map<int, Marks> connections_;
};

}  // namespace strake::kernel
