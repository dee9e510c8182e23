// Keeps `sees`, `seen_by` and `watchers` true.
#pragma once

#include "placement.hpp"

namespace strake::maps {

/// Works out afresh what the entity, which stands at `spot`, sees and is seen by.
void review(Job& job, Entity entity, Spot spot);
/// Writes its `cell` and touches only those for whom the move makes a difference.
void shift(Job& job, Entity entity, const Grid& ground, Spot from, Cell to);
/// From now on it sees nothing and nobody sees it.
void vanish(Entity entity, Entity map);

/// `watch`, `visible` and their properties.
void provide_visibility(Module& module);

}  // namespace strake::maps
