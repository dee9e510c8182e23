// Reading the event stream, and recording the notices that its readers ask for.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "../core.hpp"

namespace strake::kernel {

/// Thread-safe.
class Followers {
public:
    static constexpr std::size_t max_patterns = 32;
    /// How long after a read the notices that it matched are still recorded.
    static constexpr std::chrono::seconds lease{10};

    explicit Followers(Core& core) : core_(core) {}

    /// See `Stream::read`. A pattern is a name, or the start of one and `*`. Without any, it gives
    /// the server's own events.
    Value read(std::optional<std::uint64_t> after, std::optional<std::uint32_t> limit,
               std::vector<std::string> patterns);
    /// Ends the leases that have run out by `now`.
    void tend(Steady::time_point now);

private:
    Core& core_;
    std::mutex mutex_;
    std::map<Symbol*, Steady::time_point> leases_;
};

}  // namespace strake::kernel
