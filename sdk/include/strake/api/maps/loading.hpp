// Maps and locations that come from disk.
#pragma once

#include <strake/entity.hpp>

namespace strake::maps {

/// In place of `location_init` and `map_init`, at a start or when they are loaded on demand; see
/// `storage::restored`.
inline constexpr Hook<Entity> location_restored{"maps.location_restored",
                                                {{"location"}, "A location has come from disk"}};
inline constexpr Hook<Entity> map_restored{"maps.map_restored",
                                           {{"map"}, "A map has come from disk"}};

}  // namespace strake::maps
