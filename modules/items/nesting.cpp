#include "nesting.hpp"

#include <algorithm>

#include <strake/api/items.hpp>

namespace strake::items {
namespace {

/// Whether the item and what it holds take up no more than so many levels.
bool fits_in_levels(Entity item, std::int64_t levels) {
    return levels > 0 && std::ranges::all_of(item.children(type), [&](Entity held) {
               return fits_in_levels(held, levels - 1);
           });
}

}  // namespace

void check_nesting(Entity holder, std::optional<Entity> item, std::int64_t max_depth) {
    // So that what a lowered limit has left too deep can still be carried about and unpacked.
    if (!holder.is(type)) return;
    std::int64_t levels = max_depth;
    for (std::optional<Entity> outer = holder; outer && outer->is(type); outer = outer->holder()) {
        if (outer == item) refuse("holds_itself", "item ", outer->id(), " cannot go into itself");
        --levels;
    }
    if (item && item->holder() == holder) return;
    if (holder.get(stackable)) {
        refuse("bad_holder", "item ", holder.id(), " is a stack, and a stack holds no items");
    }
    if (item ? !fits_in_levels(*item, levels) : levels < 1) {
        refuse("too_deep", "items would be nested more than ", max_depth, " deep");
    }
}

}  // namespace strake::items
