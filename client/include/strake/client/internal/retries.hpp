// When a client that has lost its connection tries again.
#pragma once

#include <cstdint>

#include <strake/client/backoff.hpp>
#include <strake/client/game_clock.hpp>

namespace strake::client {

/// Each wait is shortened at random by up to half, so that a crowd does not return in step.
class Retries {
public:
    Retries(const Backoff& backoff, LocalClock::time_point lost, std::uint64_t seed);

    /// When the next attempt starts, or while one is under way, when its time is up.
    LocalClock::time_point due() const { return due_; }
    void start_attempt(LocalClock::time_point now) { due_ = now + backoff_.attempt_time; }
    /// After the loss and after each failed attempt. False if it is time to give up.
    bool wait(LocalClock::time_point now);

private:
    Backoff backoff_;
    LocalClock::time_point end_;
    LocalClock::time_point due_;
    Millis next_wait_;
    std::uint64_t random_;
};

}  // namespace strake::client
