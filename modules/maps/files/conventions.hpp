// How a game's map files say what is a wall, a spawn or a warp.
#pragma once

#include <string>

namespace strake {
class Module;
}

namespace strake::map_files {

/// Letter case does not matter.
struct Conventions {
    std::string collision_layer = "Collision";
    std::string spawn_class = "spawn";
};

/// From the module's settings. Call it in the STRAKE_MODULE body.
Conventions read_conventions(Module& module);

}  // namespace strake::map_files
