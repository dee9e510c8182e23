// Making, splitting and merging stacks without gaining or losing an item.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <strake/grid.hpp>
#include <strake/job.hpp>

namespace strake::items {

struct Destination {
    Entity holder;
    /// On a map; any free cell if empty.
    std::optional<Cell> at{};
};

/// Both return the stack that now holds the items.
Entity make_items(Job& job, std::string_view proto, Destination to, std::int64_t amount);
/// Without `amount`, the whole stack.
Entity move_items(Job& job, Entity item, Destination to, std::optional<std::int64_t> amount);

/// Refuses with `bad_count` unless it is positive.
void check_amount(std::int64_t amount);
/// Refuses with `too_many` rather than overflow.
std::int64_t checked_sum(std::int64_t a, std::int64_t b);

}  // namespace strake::items
