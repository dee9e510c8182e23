// Making critters where the very cell does not matter, as for a band that appears at a place.
#pragma once

#include <strake/api/critters.hpp>

namespace strake::critters {

/// Like `create`, on the cell that `maps::place_near` chooses.
inline constexpr Operation<Entity(std::string_view, Entity, Cell)> create_near{
    "critters.create_near", {{"proto", "map", "at"}, "Make a critter on or close to a cell"}};

}  // namespace strake::critters
