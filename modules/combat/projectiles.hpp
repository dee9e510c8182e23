// Shots and thrown items in flight. Each has a timer of its own, so there is no tick without them.
#pragma once

#include "blows.hpp"

namespace strake::combat {

struct Ballistics {
    /// The least time between two moves of one projectile.
    Millis tick;
    /// One that is later than this comes down without hitting anything.
    Millis max_lag;
    /// On one map.
    std::size_t max_projectiles;
};

bool has_room_in_the_air(Entity map, const Ballistics& limits);

/// Both stand on one map. A thrown weapon leaves the attacker.
void launch(const Job& job, const Ballistics& limits, const Blow& blow, Entity weapon);

/// Reads the settings.
Ballistics provide_projectiles(Module& module);

}  // namespace strake::combat
