// The cells on which entities stand.
#pragma once

#include <optional>

#include <strake/api/maps/spot.hpp>

#include "instance.hpp"

namespace strake::maps {

/// Set on a map while its spawns are made: its author may put blockers on one cell.
inline constexpr Property<bool> populating{.name = "maps.populating", .loader = content::forbidden};

/// Refuses with `not_on_map`.
Spot expect_spot(Entity entity);
/// False also if it has been destroyed.
bool stands_at(Entity entity, Spot spot);

/// Whether nothing but the entity itself closes to walking a cell that its body would cover.
bool fits_at(const Instance& instance, Id entity, const Traits& traits, Cell at);

/// A random cell of `area`, or without one of the largest region, on which `place` would put such
/// an entity. It has no entity, static item or warp on it unless the place is crowded.
std::optional<Cell> find_free_cell(Job& job, const Instance& instance, Id entity,
                                   const Traits& traits, std::optional<Area> area = std::nullopt);

/// Takes its cell away, but leaves its holder.
void leave_map(Job& job, Entity entity);

void provide_placement(Module& module);

}  // namespace strake::maps
