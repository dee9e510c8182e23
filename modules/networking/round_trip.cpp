#include "round_trip.hpp"

#include <algorithm>
#include <cstring>

#include <strake/internal/noise.hpp>

namespace strake::networking {
namespace {

constexpr std::size_t max_samples = 3;
/// A material change is at least this, and at least one part in so many.
constexpr Millis least_change{20};
constexpr int change_divisor = 4;

}  // namespace

bool RoundTrip::due(Micros now, Millis interval) const {
    return token == 0 && (sent == 0 || now - sent >= micros(interval));
}

std::int64_t RoundTrip::start(Micros now) {
    std::uint32_t number = 0;
    std::memcpy(&number, noise::random_bytes(sizeof number).data(), sizeof number);
    token = std::max(number, 1U);
    sent = now;
    return token;
}

void RoundTrip::abandon(Micros now, Millis interval) {
    if (now - sent >= micros(interval)) token = 0;
}

bool RoundTrip::finish(std::int64_t echoed, Micros now, Millis cap) {
    if (token == 0 || echoed != token) return false;
    token = 0;
    if (samples.size() == max_samples) samples.erase(samples.begin());
    samples.push_back(std::min(Millis{(now - sent) / one_millisecond}, cap));
    return true;
}

std::optional<Millis> RoundTrip::value() const {
    if (samples.empty()) return std::nullopt;
    std::vector<Millis> sorted = samples;
    std::ranges::sort(sorted);
    return sorted[(sorted.size() - 1) / 2];
}

std::optional<Millis> RoundTrip::take_change() {
    const auto latest = value();
    if (!latest) return std::nullopt;
    if (told &&
        std::chrono::abs(*latest - *told) < std::max(least_change, *told / change_divisor)) {
        return std::nullopt;
    }
    told = latest;
    return latest;
}

}  // namespace strake::networking
