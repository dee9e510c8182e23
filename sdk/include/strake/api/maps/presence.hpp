// Which maps have somebody on them. The others sleep, and should cost nothing.
#pragma once

#include <strake/api/maps/instances.hpp>
#include <strake/scope.hpp>

namespace strake::maps {

/// Of a map: a watcher that `keeps_awake` is on it. If its prototype says true, it never sleeps.
inline constexpr Property<bool> awake{"maps.awake"};
/// Of a watcher. Make it false for NPCs that watch. It takes effect at `place` or `refresh`.
inline constexpr Property<bool> keeps_awake{"maps.keeps_awake", Audience::server, Storage::durable,
                                            true};

/// Also raised for a map that never sleeps, when it is made or comes from disk.
inline constexpr Notice<Entity> woke{"maps.woke", {{"map"}, "Somebody has come to an empty map"}};
inline constexpr Notice<Entity> fell_asleep{
    "maps.fell_asleep", {{"map"}, "The last one who kept a map awake has left"}};

/// For `run_within`.
inline constexpr Scope awake_maps{type, awake, woke};

}  // namespace strake::maps
