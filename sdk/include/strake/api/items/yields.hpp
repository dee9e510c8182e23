// Tables of items that come by chance, such as a harvest or loot. yield_check.hpp checks them.
//
//     [{proto: log, count: 1, up_to: 3}, {proto: resin, chance: 20}]
#pragma once

#include <cstdint>
#include <optional>
#include <tuple>

#include <strake/api/content.hpp>

namespace strake::items {

/// Of one entry, and of one whose item does not stack.
inline constexpr std::int64_t max_yield = 1'000'000;
inline constexpr std::int64_t max_yield_of_singles = 100;

struct Yield {
    content::Reference proto;
    /// 1 if absent.
    std::optional<std::int64_t> count{};
    /// If given, the count is drawn evenly from `count` to this.
    std::optional<std::int64_t> up_to{};
    /// A percentage; 100 if absent.
    std::optional<double> chance{};
    static constexpr auto fields =
        std::tuple{Field{"proto", &Yield::proto}, Field{"count", &Yield::count},
                   Field{"up_to", &Yield::up_to}, Field{"chance", &Yield::chance}};
};

/// 0 if the chance is missed.
inline std::int64_t draw_count(const Job& job, const Yield& yield) {
    constexpr std::int64_t parts_of_a_percent = 10'000;
    if (yield.chance) {
        const std::int64_t drawn = job.random(0, (100 * parts_of_a_percent) - 1);
        if (static_cast<double>(drawn) >= *yield.chance * parts_of_a_percent) return 0;
    }
    const std::int64_t least = yield.count.value_or(1);
    const std::int64_t most = yield.up_to.value_or(least);
    return most > least ? job.random(least, most) : least;
}

}  // namespace strake::items
