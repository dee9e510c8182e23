// An entity's lock. Nobody ever blocks on it: a job either gets it at once or is parked.
#pragma once

#include <atomic>
#include <cstdint>

namespace strake::kernel {

struct Claim;

enum class Mode : std::uint8_t { shared, exclusive };

class Lock {
public:
    /// Fails if anyone is parked on it, so that a try never jumps the queue.
    bool try_take(Mode mode) {
        std::uint32_t seen = 0;
        if (mode == Mode::exclusive) return state_.compare_exchange_strong(seen, written);
        while ((seen & (written | queued)) == 0) {
            if (state_.compare_exchange_weak(seen, seen + one_reader)) return true;
        }
        return false;
    }

    /// For a reader. Succeeds only for the only one.
    bool try_upgrade() {
        std::uint32_t seen = one_reader;
        return state_.compare_exchange_strong(seen, written);
    }

    /// Returns whether jobs are parked on it.
    bool release(Mode mode) { return (state_.fetch_sub(weight(mode)) & queued) != 0; }

    bool is_idle() const { return state_.load() == 0; }

    /// Lets the exclusive holder recognise its own lock in constant time. 0 is nobody.
    std::uint32_t writer() const { return writer_.load(std::memory_order_relaxed); }
    void set_writer(std::uint32_t tag) { writer_.store(tag, std::memory_order_relaxed); }

private:
    friend class Parking;
    static constexpr std::uint32_t written = 1;
    static constexpr std::uint32_t queued = 2;
    static constexpr std::uint32_t one_reader = 4;
    static constexpr std::uint32_t weight(Mode mode) {
        return mode == Mode::exclusive ? written : one_reader;
    }

    std::atomic<std::uint32_t> state_{0};
    std::atomic<std::uint32_t> writer_{0};
    /// The newest claim of a ring, whose `next` is the oldest. Guarded by the Parking's mutex.
    Claim* last_claim_ = nullptr;
};

}  // namespace strake::kernel
