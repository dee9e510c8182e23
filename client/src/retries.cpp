#include <algorithm>
#include <random>

#include <strake/client/internal/retries.hpp>

namespace strake::client {

Retries::Retries(const Backoff& backoff, LocalClock::time_point lost, std::uint64_t seed)
    : backoff_(backoff),
      end_(lost + backoff.total_time),
      due_(lost),
      next_wait_(std::max(backoff.first, Millis{1})),
      random_(seed) {}

bool Retries::wait(LocalClock::time_point now) {
    std::mt19937_64 draw{random_++};
    const std::int64_t longest = next_wait_.count();
    due_ = now + Millis{std::uniform_int_distribution<std::int64_t>{longest / 2, longest}(draw)};
    next_wait_ = std::max(std::min(next_wait_ * 2, backoff_.longest), Millis{1});
    return due_ <= end_;
}

}  // namespace strake::client
