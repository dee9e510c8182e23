#include "bulk.hpp"

#include <algorithm>

namespace strake::networking {
namespace {

constexpr std::int64_t max_slice = 16 << 10;
/// How much longer than the quickest a confirmation may take before the window shrinks.
constexpr Micros tolerated_queue = 25 * one_millisecond;

}  // namespace

void Bulk::add(std::string_view reply) {
    waiting.append(reply);
    ends.push_back(sent + std::ssize(waiting.view()));
}

void Bulk::write(std::string& messages, Micros now, std::int64_t limit) {
    window = std::min(window, limit);
    const std::int64_t before = sent;
    while (!waiting.empty() && sent - confirmed < window) {
        const std::int64_t room = std::min(max_slice, window - (sent - confirmed));
        const std::string_view slice = waiting.view().substr(0, static_cast<std::size_t>(room));
        wire::write(messages, wire::Tag::bulk, {View::bytes(slice)});
        sent += std::ssize(slice);
        waiting.consume(slice.size());
    }
    // Only a full window shows what its size does.
    if (timed == 0 && sent > before && sent - confirmed >= window) {
        timed = sent;
        timed_from = now;
    }
    calls -= static_cast<std::int64_t>(std::erase_if(ends, [&](auto end) { return end <= sent; }));
    waiting.trim(0);
}

std::int64_t Bulk::confirm(std::int64_t total, Micros now) {
    if (total > sent) refuse("bad_message", "it confirms ", total, " bytes of ", sent);
    if (total <= confirmed) return 0;
    if (timed != 0 && total >= timed) {
        const Micros took = std::max(now - timed_from, Micros{1});
        quickest = quickest == 0 ? took : std::min(quickest, took);
        const bool queued = took > quickest + tolerated_queue;
        window = std::clamp(queued ? window / 2 : window + (window / 2), min_window, max_window);
        timed = 0;
    }
    return total - std::exchange(confirmed, total);
}

}  // namespace strake::networking
