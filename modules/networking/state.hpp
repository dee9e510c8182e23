// What one version of the module hands to the next. It is plain data, descriptors included.
#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include <strake/wire.hpp>

namespace strake::networking {

/// One client's connection. Times are game time, so a paused world counts against nobody.
struct Link {
    std::uint64_t id = 0;
    int socket = -1;
    std::string peer;
    wire::Stream stream;
    /// It came when the server was full, and is kept only to be told so.
    bool surplus = false;
    /// The handshake is done. Until then `stream.received` is all that there is of it.
    bool greeted = false;
    /// Its cause has been recorded; it stays until the client has had time to read that.
    bool closing = false;
    /// What it is bound to, or 0.
    Id entity = 0;
    /// To log in by, or when closing, to be gone by.
    Millis deadline{0};
    std::int64_t calls_in_flight = 0;
    /// In microseconds: when the messages taken so far would have been due at the allowed rate.
    std::int64_t paid_until = 0;

    // The rest is worked out again after a hand-over.
    std::uint32_t watched_events = 0;
    /// It has reached a limit, so its input waits.
    bool held_back = false;
    bool awaits_flush = false;

    static constexpr auto fields = std::tuple{
        Field{"id", &Link::id},
        Field{"socket", &Link::socket},
        Field{"peer", &Link::peer},
        Field{"stream", &Link::stream},
        Field{"surplus", &Link::surplus},
        Field{"greeted", &Link::greeted},
        Field{"closing", &Link::closing},
        Field{"entity", &Link::entity},
        Field{"deadline", &Link::deadline},
        Field{"calls_in_flight", &Link::calls_in_flight},
        Field{"paid_until", &Link::paid_until},
    };
};

inline constexpr std::int64_t state_version = 2;

struct State {
    std::int64_t version = state_version;
    int listener = -1;
    noise::Key secret;
    std::uint64_t next_id = 1;
    std::vector<Link> links;
    /// The address in the settings when the listener was opened. With port 0 or `--any-ports` it
    /// is not the listener's own.
    std::string configured{};

    static constexpr auto fields =
        std::tuple{Field{"version", &State::version}, Field{"listener", &State::listener},
                   Field{"secret", &State::secret},   Field{"next_id", &State::next_id},
                   Field{"links", &State::links},     Field{"configured", &State::configured}};
};

}  // namespace strake::networking
