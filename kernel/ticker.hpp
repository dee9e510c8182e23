// A thread that does one thing at intervals.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "crash.hpp"

namespace strake::kernel {

class Ticker {
public:
    Ticker(std::chrono::milliseconds interval, std::function<void()> tick)
        : thread_([this, interval, tick = std::move(tick)] {
              const CrashStack crash_stack;
              std::unique_lock lock{mutex_};
              while (!stopped_.wait_for(lock, interval, [this] { return stopping_; })) {
                  lock.unlock();
                  tick();
                  lock.lock();
              }
          }) {}
    Ticker(const Ticker&) = delete;
    Ticker& operator=(const Ticker&) = delete;
    /// Waits for a tick that is under way.
    ~Ticker() {
        std::unique_lock lock{mutex_};
        stopping_ = true;
        stopped_.notify_one();
        lock.unlock();
        thread_.join();
    }

private:
    std::mutex mutex_;
    std::condition_variable stopped_;
    bool stopping_ = false;
    std::thread thread_;
};

}  // namespace strake::kernel
