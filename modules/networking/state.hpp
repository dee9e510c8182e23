// What one version of the module hands to the next. It is plain data, descriptors included.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <strake/internal/udp.hpp>
#include <strake/internal/wire.hpp>
#include <strake/transport.hpp>

#include "bulk.hpp"
#include "listeners.hpp"
#include "round_trip.hpp"

namespace strake::networking {

/// What a link waits for.
enum class Stage : std::uint8_t {
    first_byte,
    upgrade,
    handshake,
    messages,
    /// Its cause has been recorded; it stays until the client has had time to read that.
    hang_up,
};

constexpr std::array<std::string_view, 5> names_of(Stage /*any*/) {
    return {"first_byte", "upgrade", "handshake", "messages", "hang_up"};
}

/// One client's connection. Deadlines and rates are in game time, so a paused world counts against
/// nobody.
struct Link {
    std::uint64_t id = 0;
    bool awaits_flush = false;
    /// Messages that follow `stream.queued`, and that other links are being sent too.
    std::shared_ptr<const std::string> shared;
    wire::Stream stream;
    wire::Transport transport = wire::Transport::tcp;
    Stage stage = Stage::handshake;
    /// For UDP the socket is -1, and there is a line.
    int socket = -1;
    udp::Line line;
    std::string address;
    /// The code of the limit that it is over. Such a link is kept only to be told so.
    std::string surplus;
    /// What it counts against besides the server's total, if anything.
    std::string network;
    /// The first, once it has ended.
    std::string cause;
    /// What it is bound to, or 0.
    Id entity = 0;
    /// To log in by, or once it has ended, to be gone by.
    Millis deadline{0};
    /// How far a download may put off the time to log in.
    Millis last_deadline{0};
    /// Its client hung up while input waited, which may end in `quit` and is served until then.
    std::optional<Millis> served_until;
    std::int64_t calls_in_flight = 0;
    /// When, in game time, the messages taken so far would have been due at the allowed rate.
    Micros paid_until = 0;
    Micros opened_at = 0;
    Micros heard_at = 0;
    RoundTrip round_trip;
    Bulk bulk;

    // The rest is worked out again after a hand-over.
    std::uint32_t watched_events = 0;
    /// It has reached a limit, so its input waits.
    bool held_back = false;
    /// Its ENet connection, while it has one.
    std::optional<std::size_t> peer;

    /// Where to append whole messages.
    std::string& queue() {
        if (shared) stream.queued += *std::exchange(shared, nullptr);
        return stream.queued;
    }
    /// A link has usually left the cache by its next turn, and can return during a system call.
    void prefetch() const {
        constexpr std::size_t cache_line = 64;
        for (std::size_t at = 0; at < sizeof *this; at += cache_line) {
            __builtin_prefetch(reinterpret_cast<const char*>(this) + at);
        }
    }
    bool ended() const { return stage == Stage::hang_up; }
    bool over_udp() const { return transport == wire::Transport::udp; }
    /// Sealed bytes that the transport has had no room for.
    std::size_t backlog() const { return stream.unsent.size() - line.in_flight; }

    static constexpr auto fields = std::tuple{
        Field{"id", &Link::id},
        Field{"stream", &Link::stream},
        Field{"transport", &Link::transport},
        Field{"stage", &Link::stage},
        Field{"socket", &Link::socket},
        Field{"line", &Link::line},
        Field{"address", &Link::address},
        Field{"surplus", &Link::surplus},
        Field{"network", &Link::network},
        Field{"cause", &Link::cause},
        Field{"entity", &Link::entity},
        Field{"deadline", &Link::deadline},
        Field{"last_deadline", &Link::last_deadline},
        Field{"served_until", &Link::served_until},
        Field{"calls_in_flight", &Link::calls_in_flight},
        Field{"paid_until", &Link::paid_until},
        Field{"opened_at", &Link::opened_at},
        Field{"heard_at", &Link::heard_at},
        Field{"round_trip", &Link::round_trip},
        Field{"bulk", &Link::bulk},
    };
};

using Tally = std::map<std::string, std::int64_t>;

/// Of all connections since the start: frames as they travel, without the headers of TCP or ENet.
struct ByteCounts {
    std::uint64_t received = 0;
    std::uint64_t sent = 0;
    bool operator==(const ByteCounts&) const = default;
    static constexpr auto fields =
        std::tuple{Field{"received", &ByteCounts::received}, Field{"sent", &ByteCounts::sent}};
};

/// What a successor needs to go on counting each link's silence.
struct Vigil {
    Micros ended_at = 0;
    Millis idle_time{0};
    static constexpr auto fields =
        std::tuple{Field{"ended_at", &Vigil::ended_at}, Field{"idle_time", &Vigil::idle_time}};
};

inline constexpr std::int64_t state_version = 7;

struct State {
    std::int64_t version = state_version;
    Listeners listeners;
    noise::Key secret;
    std::uint64_t next_id = 1;
    /// Each a packed Link, which is far cheaper for the kernel to copy than a map of fields.
    std::vector<Bytes> links{};
    std::vector<std::string> bulk_operations{};
    /// By first cause.
    Tally disconnects{};
    ByteCounts bytes{};
    std::optional<Vigil> vigil{};

    static constexpr auto fields = std::tuple{Field{"version", &State::version},
                                              Field{"listeners", &State::listeners},
                                              Field{"secret", &State::secret},
                                              Field{"next_id", &State::next_id},
                                              Field{"links", &State::links},
                                              Field{"bulk_operations", &State::bulk_operations},
                                              Field{"disconnects", &State::disconnects},
                                              Field{"bytes", &State::bytes},
                                              Field{"vigil", &State::vigil}};
};

/// Refuses with `bad_state` unless all of the state can be served, so that the old version goes on.
std::vector<Link> unpack_links(const State& state);

}  // namespace strake::networking
