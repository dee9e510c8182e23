// Terrain, and the cells on which entities stand.
#pragma once

#include <optional>

#include <strake/module.hpp>

#include "occupants.hpp"

namespace strake::maps {

/// Refuses with `wrong_type` or `no_terrain`.
Grid grid_of(Job& job, Entity map);

struct Spot {
    Entity map;
    Cell cell;
};

/// Empty unless the entity stands on a map.
std::optional<Spot> find_spot(Entity entity);
/// Refuses with `not_on_map`.
Spot spot_of(Entity entity);

/// A random open cell of `area`, or without one of the largest region. It has nothing on it unless
/// the place is crowded. Empty if no cell is open.
std::optional<Cell> find_free_cell(Job& job, Entity map, std::optional<Area> area = std::nullopt);

/// `place`, `step`, `distance` and `near`, and the hooks that take an entity off its map.
void provide_placement(Module& module);

}  // namespace strake::maps
