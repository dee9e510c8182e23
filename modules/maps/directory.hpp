// Finds maps by name: those of a location, and those that the config has generated.
#pragma once

#include <string>
#include <vector>

#include "instance.hpp"

namespace strake::maps {

/// Enters a new map among its location's, if it has one, and raises `map_added`.
void join_location(Job& job, Entity map);
/// The reverse, for one that is being destroyed.
void leave_location(Job& job, Entity map);

/// Empty also while it is unloaded; likewise `find_from`.
std::optional<Entity> find_generated(Job& job, std::string_view proto);
/// By prototype or file stem: the map itself, one of its location, or a generated one. An empty
/// name means the map itself.
std::optional<Entity> find_from(Job& job, Entity map, std::string_view name);

/// `generated` is the setting `maps.generate`.
void provide_directory(Module& module, const std::vector<std::string>& generated);

/// For `on_prepare`: refuses unless the prototype, named by a setting, is of one of the types.
void check_setting(View schema, std::string_view setting, const std::string& proto,
                   std::initializer_list<EntityType> types);

}  // namespace strake::maps
