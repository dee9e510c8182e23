// Scenes as files that Tiled can edit.
#pragma once

#include "output.hpp"
#include "scene.hpp"

namespace strake::importer {

/// Adds maps/: a file for each scene, and the picture of their one tile.
void add_map_files(Files& files, const std::vector<Scene>& scenes);

}  // namespace strake::importer
