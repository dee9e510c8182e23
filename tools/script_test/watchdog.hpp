// Ends a test whose world never comes to rest, which nothing else could interrupt.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>
#include <utility>

namespace strake::script_test {

/// Calls `bark` on a thread of its own, unless it is destroyed within `patience`.
class Watchdog {
public:
    Watchdog(std::chrono::duration<double> patience, std::function<void()> bark)
        : thread_([patience, bark = std::move(bark)](const std::stop_token& stop) {
              std::mutex mutex;
              std::condition_variable_any woken;
              std::unique_lock lock{mutex};
              woken.wait_for(lock, stop, patience, [] { return false; });
              if (!stop.stop_requested()) bark();
          }) {}

private:
    std::jthread thread_;
};

}  // namespace strake::script_test
