// Keeps `awake` true.
#pragma once

#include <strake/module.hpp>

namespace strake::maps {

/// After the entity has begun or ceased to watch on this map, or may have.
void note_presence(Job& job, Entity map, Entity entity, bool is_watching);
/// For a map that has just been made or loaded.
void announce_if_awake(Job& job, Entity map);

void provide_presence(Module& module);

}  // namespace strake::maps
