// Where warps lead.
#pragma once

#include "instance.hpp"

namespace strake::maps {

/// One of those that have the name, at random.
std::optional<Entrance> pick_entrance(Job& job, Entity map, std::string_view name);

/// Does nothing if the warp dangles or is refused.
void take_warp(Job& job, Entity walker, Entity map, const Warp& warp);

/// A line for each warp of the map that leads to no map now.
std::vector<std::string> dangling_warps(Job& job, Entity map);

}  // namespace strake::maps
