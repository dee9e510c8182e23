// Measures how long jobs wait, and makes of that a load that modules act on.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include <strake/load.hpp>

namespace strake::kernel {

struct Core;

/// The wait for a worker is that of a probe, which queues like a client's call, so that no other
/// job pays for the measurement.
class LoadMonitor {
public:
    /// The probe's operation, which does nothing.
    static constexpr Operation<void()> probe{"kernel.probe"};

    explicit LoadMonitor(Core& core) : core_(core) {}

    /// One thread calls it, ten times a second.
    void look();
    /// Any thread.
    Load load() const;

private:
    /// In game time, so that the pause of a swap does not count.
    struct Probe {
        std::int64_t sent = 0;
        std::atomic<std::int64_t> answered{-1};
    };

    Millis wait_for_worker();
    Millis wait_for_locks();
    void send_probe();

    Core& core_;
    std::shared_ptr<Probe> probe_;
    int strain_ = 0;
    mutable std::mutex mutex_;
    Load load_;
};

}  // namespace strake::kernel
