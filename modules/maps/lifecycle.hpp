// Making, regenerating and destroying maps and locations.
#pragma once

#include <strake/module.hpp>

namespace strake::maps {

/// For a new map that has its `grid`: its spawns and its events.
void initialise(Job& job, Entity map);

void provide_lifecycle(Module& module);

}  // namespace strake::maps
