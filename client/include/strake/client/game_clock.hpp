// The server's game time, as well as a client can know it.
#pragma once

#include <chrono>
#include <cstddef>
#include <deque>

#include <strake/codec.hpp>

namespace strake::client {

using LocalClock = std::chrono::steady_clock;

class GameClock {
public:
    /// The server read `game_time` between the two local times.
    void add_sample(LocalClock::time_point sent, LocalClock::time_point received, Millis game_time);

    /// Goes by the recent sample with the shortest round trip. 0 before the first sample.
    Millis at(LocalClock::time_point local) const;
    Millis now() const { return at(LocalClock::now()); }
    /// The shortest of the recent samples'. 0 before the first.
    LocalClock::duration round_trip() const;

private:
    struct Sample {
        LocalClock::duration round_trip;
        LocalClock::time_point midway;
        Millis game_time;
    };
    /// Few, since the game clock stops now and then and old samples would run ahead of it.
    static constexpr std::size_t max_samples = 4;

    std::deque<Sample> samples_;
};

}  // namespace strake::client
