// What a map file means to the game: its terrain and its spawns.
#pragma once

#include <string>
#include <vector>

#include <strake/api/maps.hpp>

namespace strake::maps {

/// How a game's map files say things. Letter case does not matter.
struct Conventions {
    std::string collision_layer = "Collision";
    std::string spawn_class = "spawn";
};

struct MapFile {
    /// The bytes that Grid reads.
    std::string grid;
    std::vector<Spawn> spawns;
    /// What was left out, in lines that name the file.
    std::vector<std::string> terrain_warnings;
    std::vector<std::string> object_warnings;
};

/// Refuses with `unreadable` or `bad_map`, naming the file.
MapFile read_map_file(const std::string& path, const Conventions& conventions);

}  // namespace strake::maps
