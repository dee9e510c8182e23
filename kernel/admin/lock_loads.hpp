// Whose locks jobs hold longest, found by sampling.
#pragma once

#include <array>
#include <mutex>
#include <optional>
#include <span>
#include <unordered_map>

#include "../registry.hpp"
#include "../scheduler.hpp"
#include "../ticker.hpp"

namespace strake::kernel {

/// A thread marks the workers that are in a job, and a marked worker reports its locks as that job
/// ends. Any other job pays one load. Thread-safe.
class LockLoads {
public:
    explicit LockLoads(Scheduler& scheduler) : scheduler_(scheduler) {}

    /// The caller holds the owners' locks.
    void add(std::span<Record* const> owners, std::uint32_t samples);
    /// [{id, type, proto, load}], highest first. Sampling goes on for a while from now.
    Value report();
    /// Stops sampling once nobody asks. Call it now and then.
    void tend();

private:
    struct Owner {
        const Symbol* type = nullptr;
        const Symbol* proto = nullptr;
        std::uint32_t samples = 0;
    };
    struct Window {
        std::uint32_t ticks = 0;
        std::unordered_map<Id, Owner> owners;
    };

    void sample();

    Scheduler& scheduler_;
    std::mutex mutex_;
    Window current_;
    Window previous_;
    std::mutex sampling_mutex_;
    Steady::time_point wanted_until_;
    std::optional<Ticker> sampling_;
};

}  // namespace strake::kernel
