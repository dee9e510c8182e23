// Where an entity stands, and on what kind of grid.
#pragma once

#include <optional>

#include <strake/api/maps/placement.hpp>
#include <strake/cell.hpp>

namespace strake::maps {

struct Spot {
    Entity map;
    Cell cell;
    bool operator==(const Spot&) const = default;
};

/// Absent unless it stands on a map.
inline std::optional<Spot> spot_of(Entity entity) {
    const std::optional<Cell> at = entity.get(cell);
    if (!at) return std::nullopt;
    const std::optional<Entity> map = entity.holder();
    if (!map || !map->is(type)) return std::nullopt;
    return Spot{*map, *at};
}

/// Link strake::geometry.
inline Geometry geometry_of(const Job& job, Entity map) {
    return geometry_named(job.call(info, map).geometry).value_or(Geometry::square);
}

}  // namespace strake::maps
