#include "followers.hpp"

#include <algorithm>

#include <strake/failure.hpp>

namespace strake::kernel {

Value Followers::read(std::optional<std::uint64_t> after, std::optional<std::uint32_t> limit,
                      std::vector<std::string> patterns) {
    if (patterns.size() > max_patterns)
        refuse("bad_argument", "'match' may have at most ", max_patterns, " names");
    const auto matches = [&](std::string_view name) {
        return std::ranges::any_of(patterns, [name](std::string_view pattern) {
            return pattern.ends_with('*') ? name.starts_with(pattern.substr(0, pattern.size() - 1))
                                          : name == pattern;
        });
    };
    const auto renew_leases = [&](const Bindings& bindings) {
        const std::lock_guard lock{mutex_};
        for (const Slot& slot : bindings.slots()) {
            if (slot.event == nullptr || slot.event->kind != STRAKE_NOTICE) continue;
            if (!matches(slot.symbol->text)) continue;
            leases_[slot.symbol] = Steady::now() + lease;
            slot.symbol->followed = true;
        }
    };
    core_.with_bindings(renew_leases);
    if (patterns.empty())
        patterns = {"server.state", "modules.changed", "world.clock", "jobs.stuck",
                    "console.request"};
    return core_.events.read(after, limit,
                             [&](View entry) { return matches(entry["name"].as_text()); });
}

void Followers::tend(Steady::time_point now) {
    const std::lock_guard lock{mutex_};
    std::erase_if(leases_, [now](const auto& entry) {
        const auto& [notice, end] = entry;
        if (now >= end) notice->followed = false;
        return now >= end;
    });
}

}  // namespace strake::kernel
