#include "stream.hpp"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <span>
#include <vector>

#include <strake/msgpack.hpp>

namespace strake::kernel {
namespace {

std::string_view take_entry(std::string_view& bytes) {
    std::uint32_t size = 0;
    std::memcpy(&size, bytes.data(), sizeof size);
    const std::string_view entry = bytes.substr(sizeof size, size);
    bytes.remove_prefix(sizeof size + size);
    return entry;
}

}  // namespace

Timestamp::Timestamp() {
    namespace time = std::chrono;
    const auto now = time::floor<time::milliseconds>(time::system_clock::now());
    const auto today = time::floor<time::days>(now);
    const time::year_month_day date{today};
    const time::hh_mm_ss of_day{now - today};
    std::size_t end = 0;
    const auto put = [&](std::int64_t number, std::size_t digits, char after) {
        end += digits + 1;
        text_.at(end - 1) = after;
        for (std::size_t place = 0; place < digits; ++place, number /= 10)
            text_.at(end - 2 - place) = static_cast<char>('0' + (number % 10));
    };
    put(int{date.year()}, 4, '-');
    put(unsigned{date.month()}, 2, '-');
    put(unsigned{date.day()}, 2, 'T');
    put(of_day.hours().count(), 2, ':');
    put(of_day.minutes().count(), 2, ':');
    put(of_day.seconds().count(), 2, '.');
    put(of_day.subseconds().count(), 3, 'Z');
}

Stream::Stream(std::size_t capacity) : half_size_(capacity / 2) {
    // All at once, or growing by doubling would take up to twice the limit.
    older_.bytes.reserve(half_size_);
    newer_.bytes.reserve(half_size_);
}

void Stream::add(Value entry) {
    if (entry["time"].is_nil()) entry.set("time", Timestamp{}.text());
    const std::string packed = pack(entry);
    const auto size = static_cast<std::uint32_t>(packed.size());
    const std::lock_guard lock{mutex_};
    if (newer_.bytes.size() + sizeof size + size > half_size_) {
        std::swap(older_, newer_);
        newer_.bytes.clear();
        newer_.entries = 0;
    }
    newer_.bytes.append(reinterpret_cast<const char*>(&size), sizeof size).append(packed);
    ++newer_.entries;
    ++last_;
}

Value Stream::read(std::optional<std::uint64_t> after, std::optional<std::uint32_t> limit,
                   const std::function<bool(View)>& is_wanted) const {
    std::unique_lock lock{mutex_};
    const std::uint64_t last = last_;
    // A place that is still to come is one from before a restart.
    const std::uint64_t unread = after.value_or(0) <= last ? last - after.value_or(0) : last;
    const std::size_t present = std::min(unread, older_.entries + newer_.entries);
    std::size_t to_skip = older_.entries + newer_.entries - present;
    std::string copy;
    for (const Half* half : {&older_, &newer_}) {
        std::string_view rest = half->bytes;
        for (; to_skip > 0 && !rest.empty(); --to_skip) take_entry(rest);
        copy += rest;
    }
    lock.unlock();

    Arena arena;
    std::vector<std::pair<std::uint64_t, View>> found;
    const std::size_t most = std::clamp(limit.value_or(usual_limit), 1U, max_limit);
    std::string_view rest = copy;
    std::uint64_t seq = last - present;
    while (!rest.empty() && (!after || found.size() < most)) {
        const View entry = unpack_trusted(take_entry(rest), arena);
        ++seq;
        if (is_wanted(entry)) found.emplace_back(seq, entry);
    }
    Value entries = Value::list();
    for (const auto& [number, entry] : std::span{found}.last(std::min(most, found.size()))) {
        Value numbered = entry;
        numbered.set("seq", number);
        entries.push(std::move(numbered));
    }
    return Value::map({{"entries", entries},
                       {"last", seq},
                       {"more", seq < last},
                       {"missed", after ? unread - present : 0},
                       {"started", started_.text()}});
}

}  // namespace strake::kernel
