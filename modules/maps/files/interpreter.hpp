// Gives a Tiled map's tiles and objects their meaning.
#pragma once

#include <strake/internal/tiled/map.hpp>

#include "conventions.hpp"
#include "limits.hpp"
#include "map_data.hpp"

namespace strake::map_files {

/// Refuses with `bad_map` or `too_large`.
MapData interpret(const TiledMap& map, const Conventions& conventions);

}  // namespace strake::map_files
