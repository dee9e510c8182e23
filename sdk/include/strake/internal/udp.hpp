// A byte stream over ENet that outlives any one ENet connection. Link strake::wire.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include <strake/internal/tcp.hpp>

namespace strake::udp {

/// ENet's own limit.
inline constexpr std::size_t max_peers = 4095;
/// How many bytes of a stream may be unacknowledged.
inline constexpr std::size_t window = std::size_t{128} << 10U;
inline constexpr std::size_t max_packet_size = 16384;

/// ENet has only IPv4. Port 0 takes a free one. Refuses with `cannot_listen`.
Descriptor bind(const tcp::Address& address);
/// The same with an IPv4 address for a host. Refuses with `unreachable` if there is none.
tcp::Address resolve(const tcp::Address& address);

/// Why an ENet connection has ended, as the data of its disconnect.
enum class Ending : std::uint8_t { resume = 0, refused = 1 };

/// ENet connections with one reliable channel. They are numbered from 0, and numbers are reused.
class Host {
public:
    struct Event {
        enum class Kind : std::uint8_t { connected, packet, ended };
        Kind kind = Kind::packet;
        std::size_t peer = 0;
        /// Valid until the next event.
        std::string_view packet{};
        Ending ending = Ending::resume;
    };

    /// Serves on a copy of the socket. Throws std::system_error.
    Host(int socket, std::size_t peers, std::size_t peers_per_address);
    /// Connects to a resolved address from a new socket, as peer 0. Refuses with `unreachable`.
    explicit Host(const tcp::Address& server);
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    ~Host();

    int descriptor() const;
    /// Receives, resends and sends. False if the other side's system says that nothing listens.
    bool service();
    /// What `service` has found.
    std::optional<Event> next();

    /// Queues a packet for `service` or `flush`.
    void send(std::size_t peer, std::string_view packet);
    void flush();
    /// About how many bytes ENet holds for the peer until they are acknowledged.
    std::size_t held(std::size_t peer) const;
    std::string address(std::size_t peer) const;
    /// Ends it at once, with one datagram that may be lost. The other side's ENet then discards
    /// the packets that it has received but not handed out.
    void disconnect(std::size_t peer, Ending ending);
    /// Ends it without a word.
    void forget(std::size_t peer);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// The first packet of each ENet connection, from the client.
struct Opening {
    static constexpr std::size_t name_size = 16;

    std::string name;
    std::int64_t attempt = 0;
    /// The client has heard nothing yet, so a server that lacks the name may start afresh.
    bool fresh = true;
    noise::Key proof;

    /// Empty unless the packet has the right size.
    static std::optional<Opening> parse(std::string_view packet);
};

/// The last packet of a client that goes away.
inline constexpr std::string_view hang_up{"\0", 1};

/// One end's place in both directions of a stream. Sent bytes stay in Stream::unsent until they are
/// acknowledged, so resuming repeats ciphertext and never a nonce. Plain data.
struct Line {
    Bytes name;
    /// The client tells it to the server inside the handshake.
    noise::Key token;
    std::int64_t attempt = 0;
    /// The offset of the first byte of Stream::unsent.
    std::int64_t acknowledged = 0;
    std::int64_t received = 0;
    /// How much of `received` the other end has been told of.
    std::int64_t reported = 0;
    /// How much of Stream::unsent the current ENet connection has been given.
    std::size_t in_flight = 0;
    bool owes_report = false;

    /// With a random name and token.
    static Line for_client();
    bool fresh() const { return acknowledged == 0 && received == 0; }
    /// The next attempt's first packet.
    std::string open();
    /// Whether the opening proves knowledge of the token, and has not been seen before.
    bool admits(const Opening& opening) const;
    /// For a new ENet connection: what is unacknowledged will be sent again.
    void rewind();

    /// Adds what is new in the packet to Stream::received. Refuses with `bad_frame`.
    void take(std::string_view packet, wire::Stream& stream);
    /// What to send next, if anything. Unless `reading`, it acknowledges no more, which stops the
    /// other end within a window.
    std::optional<std::string> next_packet(const wire::Stream& stream, bool reading);
    /// Gives the host as many packets as it has room for.
    void send(Host& host, std::size_t peer, const wire::Stream& stream, bool reading);

    static constexpr auto fields =
        std::tuple{Field{"name", &Line::name},         Field{"token", &Line::token},
                   Field{"attempt", &Line::attempt},   Field{"acknowledged", &Line::acknowledged},
                   Field{"received", &Line::received}, Field{"reported", &Line::reported}};
};

}  // namespace strake::udp
