// What happens to a critter that comes from disk, at a start or on demand, and to one that is left
// there. The order is `pre_load`, its entry to a map or group if it has none, `init` with
// `first_time` false, and `loaded`. A new critter gets only `init`.
#pragma once

#include <strake/entity.hpp>

namespace strake::critters {

/// It has all that it holds, but the rest of the world may be missing. A subscriber may repair or
/// destroy it; moving it is refused with `pre_loading`. If one fails, so does the load or the
/// start, and the stored record is kept.
inline constexpr Hook<Entity> pre_load{"critters.pre_load",
                                       {{"critter"}, "A critter has been read from disk"}};
inline constexpr Hook<Entity> loaded{
    "critters.loaded", {{"critter"}, "A critter from disk is in its place and has had its init"}};
/// On the intact critter, also when it goes with its map or group. It may refuse.
inline constexpr Hook<Entity> unloading{"critters.unloading",
                                        {{"critter"}, "A critter is about to be left on disk"}};

}  // namespace strake::critters
