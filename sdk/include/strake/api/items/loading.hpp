// Items that come from disk.
#pragma once

#include <strake/entity.hpp>

namespace strake::items {

/// In place of `init`, at a start or when it is loaded on demand; see `storage::restored`.
inline constexpr Hook<Entity> restored{"items.restored", {{"item"}, "An item has come from disk"}};

}  // namespace strake::items
