// A queue of bytes from the world to one reader's thread.
#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <string_view>

#include <strake/files.hpp>

namespace strake::kernel {

/// Told `true` when a queue passes its high-water mark and `false` when it has room again.
using Pressure = std::function<void(bool full)>;

/// Any thread may push. Pushing never blocks or drops; a full channel stops jobs from starting.
class Channel {
public:
    static constexpr std::size_t high_water = std::size_t{256} << 20U;

    explicit Channel(Pressure pressure) : pressure_(std::move(pressure)) {}

    void push(std::string_view message) {
        const auto size = static_cast<std::uint32_t>(message.size());
        std::unique_lock lock{mutex_};
        const std::size_t before = filling_.size();
        filling_.append(reinterpret_cast<const char*>(&size), sizeof size).append(message);
        if (before < high_water && filling_.size() >= high_water) pressure_(true);
        lock.unlock();
        if (before == 0) signal_.raise();
    }

    /// All messages, each behind its size. Valid until the next call.
    std::string_view take() {
        signal_.clear();
        if (taken_.capacity() > max_kept) std::string{}.swap(taken_);
        taken_.clear();
        const std::lock_guard lock{mutex_};
        taken_.swap(filling_);
        if (taken_.size() >= high_water) pressure_(false);
        return taken_;
    }

    void clear() {
        const std::lock_guard lock{mutex_};
        if (filling_.size() >= high_water) pressure_(false);
        filling_.clear();
    }

    int descriptor() const { return signal_.descriptor(); }

private:
    /// A burst's memory is given back.
    static constexpr std::size_t max_kept = std::size_t{4} << 20U;

    const Pressure pressure_;
    const Signal signal_;
    std::mutex mutex_;
    std::string filling_;
    std::string taken_;
};

}  // namespace strake::kernel
