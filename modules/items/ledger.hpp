// Tells of each change to items. Whole moves and destructions are noted from the kernel's hooks, so
// those that other modules make are noted too.
#pragma once

#include <strake/api/items/events.hpp>

#include "places.hpp"

namespace strake::items {

/// `count` items leave `item` where it is now, or for `created` join it.
void note(Job& job, Cause cause, Entity item, std::int64_t count,
          const std::optional<Place>& to = {}, std::optional<Entity> into = {});

}  // namespace strake::items
