#include "conventions.hpp"

#include <strake/module.hpp>

namespace strake::map_files {

Conventions read_conventions(Module& module) {
    Conventions given;
    given.collision_layer = module.setting("collision_layer", given.collision_layer);
    given.spawn_class = module.setting("spawn_class", given.spawn_class);
    return given;
}

}  // namespace strake::map_files
