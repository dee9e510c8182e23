// Replies that give way to all other traffic.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <strake/internal/wire.hpp>

#include "real_time.hpp"

namespace strake::networking {

/// A second stream of messages, sent in slices. Only a window of it is unconfirmed at a time, and
/// that grows only while it makes no queue: not in a socket, and not in a router on the way.
struct Bulk {
    static constexpr std::int64_t min_window = 16 << 10;
    static constexpr std::int64_t max_window = 1 << 20;

    wire::ByteQueue waiting;
    /// The offset at which each reply in `waiting` ends.
    std::vector<std::int64_t> ends;
    /// Calls whose replies have yet to be sent in full.
    std::int64_t calls = 0;
    std::int64_t sent = 0;
    std::int64_t confirmed = 0;
    std::int64_t window = min_window;
    /// The offset whose confirmation is being timed, or 0, and when it was sent.
    std::int64_t timed = 0;
    Micros timed_from = 0;
    /// The quickest confirmation so far, or 0.
    Micros quickest = 0;

    void add(std::string_view reply);
    /// Appends as many slices as the window allows, which is cut to `limit` bytes.
    void write(std::string& messages, Micros now, std::int64_t limit);
    /// Returns how many bytes are newly confirmed. Refuses more than was sent with `bad_message`.
    std::int64_t confirm(std::int64_t total, Micros now);

    static constexpr auto fields =
        std::tuple{Field{"waiting", &Bulk::waiting},     Field{"ends", &Bulk::ends},
                   Field{"calls", &Bulk::calls},         Field{"sent", &Bulk::sent},
                   Field{"confirmed", &Bulk::confirmed}, Field{"window", &Bulk::window},
                   Field{"quickest", &Bulk::quickest}};
};

}  // namespace strake::networking
