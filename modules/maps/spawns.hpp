// What a new map starts with.
#pragma once

#include "instance.hpp"

namespace strake::maps {

/// Those of content and then those of the file. `source` names the former in messages.
std::vector<Seed> seeds_of(const std::vector<Spawn>& written, const Layout& layout,
                           std::string_view source);
/// Empty for "anywhere". Refuses with `bad_spawn`, also for a count beyond the limit.
std::optional<Area> area_of(const Seed& seed);
/// "PLACE: the spawn of 'x' at [1, 2] is inert: WHY"
std::string inert(const Seed& seed, std::string_view why);

/// Makes the map's spawns. One that fails is undone as a whole, with a warning.
void populate(Job& job, Entity map);
/// Logs the first lines once the job has committed.
void warn_later(Job& job, std::vector<std::string> lines);

void provide_spawns(Module& module);

}  // namespace strake::maps
