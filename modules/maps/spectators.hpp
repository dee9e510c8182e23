// Bodiless watchers.
#pragma once

#include <strake/module.hpp>

namespace strake::maps {

/// Takes each off the map and raises `ejected`.
void eject_spectators(Job& job, Entity map);

void provide_spectators(Module& module);

}  // namespace strake::maps
