// Measures a connection by probes that the client echoes.
#pragma once

#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

#include <strake/codec.hpp>

#include "real_time.hpp"

namespace strake::networking {

/// A token is random, so a client can answer late but not early. One probe is out at a time.
struct RoundTrip {
    /// 0 if no probe is out.
    std::int64_t token = 0;
    Micros sent = 0;
    std::vector<Millis> samples;
    /// What the world has been told of the current binding.
    std::optional<Millis> told;

    bool due(Micros now, Millis interval) const;
    /// Returns the token to send.
    std::int64_t start(Micros now);
    /// Awaits no longer a probe that has been out for the interval, so that another is due.
    void abandon(Micros now, Millis interval);
    /// False unless it is the token that is awaited.
    bool finish(std::int64_t echoed, Micros now, Millis cap);
    /// The median of the latest samples, which one lag spike does not move.
    std::optional<Millis> value() const;
    /// The value, if it differs materially from what was last returned.
    std::optional<Millis> take_change();

    static constexpr auto fields =
        std::tuple{Field{"token", &RoundTrip::token}, Field{"sent", &RoundTrip::sent},
                   Field{"samples", &RoundTrip::samples}, Field{"told", &RoundTrip::told}};
};

}  // namespace strake::networking
