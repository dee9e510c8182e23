// The latest entries of a log, numbered, for any number of readers that keep their own place.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <string>

#include <strake/value.hpp>

namespace strake::kernel {

/// The time of its making in UTC, as 2026-03-01T12:00:00.000Z. Safe in a signal handler.
class Timestamp {
public:
    Timestamp();
    std::string_view text() const { return {text_.data(), text_.size()}; }

private:
    std::array<char, 24> text_{};
};

/// Thread-safe.
class Stream {
public:
    static constexpr std::uint32_t usual_limit = 100;
    static constexpr std::uint32_t max_limit = 1000;

    /// It keeps between half and all of that many bytes of entries, as MessagePack.
    explicit Stream(std::size_t capacity);

    /// Gives the map a `seq` and a `time`. The oldest entries make room.
    void add(Value entry);
    /// {entries, last, more, missed, started}: the first `limit` wanted entries above `after`, or
    /// without that, the latest.
    Value read(std::optional<std::uint64_t> after, std::optional<std::uint32_t> limit,
               const std::function<bool(View)>& is_wanted) const;

private:
    struct Half {
        /// Each entry behind its size.
        std::string bytes;
        std::size_t entries = 0;
    };

    const std::size_t half_size_;
    const Timestamp started_;
    mutable std::mutex mutex_;
    Half older_;
    Half newer_;
    std::uint64_t last_ = 0;
};

}  // namespace strake::kernel
