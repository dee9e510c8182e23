// Using up what a critter holds, as food, ammunition or a price. Unlike `items.take`, these spare
// what is `fixed`, and what holds anything, since that would go with it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <string_view>
#include <vector>

#include <strake/api/items.hpp>

namespace strake::items {

/// Whether it is an item that is held directly, and so not in a bag. It need not exist.
inline bool holds(Entity holder, Entity thing) {
    return thing.exists() && thing.holder() == holder && thing.is(type);
}

/// For an id that a player chose. Refuses with `not_yours`.
inline Entity expect_held(Entity holder, Entity thing) {
    if (!holds(holder, thing)) {
        refuse("not_yours", "you hold no item ", thing.id(), " outside your bags");
    }
    return thing;
}

inline bool is_spendable(Entity item) {
    return !item.destroying() && !item.get(fixed) && item.children().empty();
}

/// Destroys one of a stack. Refuses with `fixed` or `not_empty`.
inline void spend_one(const Job& job, Entity item) {
    if (item.get(fixed)) refuse("fixed", "item ", item.id(), " cannot be used up");
    if (!item.children().empty()) refuse("not_empty", "empty item ", item.id(), " first");
    job.call(destroy, item, Count{1});
}

/// Loose stacks come before those in slots.
inline std::vector<Entity> spendable_stacks(Entity holder, std::string_view proto) {
    std::vector<Entity> found = holder.children(type);
    std::erase_if(found,
                  [&](Entity item) { return item.proto().view() != proto || !is_spendable(item); });
    std::ranges::stable_partition(found, [](Entity item) { return item.slot().view().empty(); });
    return found;
}

/// The sum stops at the greatest that fits.
inline std::int64_t count_spendable(Entity holder, std::string_view proto) {
    std::int64_t total = 0;
    for (const Entity item : spendable_stacks(holder, proto)) {
        total += std::min(item.get(stack), std::numeric_limits<std::int64_t>::max() - total);
    }
    return total;
}

/// Refuses with `not_enough`, by when it may have destroyed some: let that fail the operation.
inline void spend(const Job& job, Entity holder, std::string_view proto, std::int64_t amount) {
    std::int64_t missing = amount;
    for (const Entity item : spendable_stacks(holder, proto)) {
        if (missing <= 0) break;
        // A hook of an earlier stack may have taken it.
        if (!holds(holder, item)) continue;
        const std::int64_t part = std::min(missing, item.get(stack));
        job.call(destroy, item, Count{part});
        missing -= part;
    }
    if (missing > 0) {
        refuse("not_enough", "that takes ", amount, " of '", proto, "', and you can spend ",
               amount - missing);
    }
}

}  // namespace strake::items
