// Keeps `sees`, `seen_by`, `modes` and `watchers` true.
#pragma once

#include "instance.hpp"

namespace strake::maps {

/// After the entity has come to its cell, from `from` if that is on the same map, or has changed.
/// Brings up to date what it sees, who sees it, and what it hides or hid.
void review(Job& job, Entity entity, Entity map, std::optional<Cell> from = std::nullopt);
/// The same and no more for a step, on an instance that is up to date.
void review_step(Job& job, const Instance& instance, Entity entity, Cell from);
/// After the entity has lost its cell, which was `from`.
void vanish(Job& job, Entity entity, Entity map, Cell from);
/// After cells within `radius` steps of `at` have been opened or closed to sight.
void look_again(Job& job, Entity map, Cell at, std::int32_t radius);
/// As `refresh` does for a map, but with a job for each watcher.
void refresh_gradually(Job& job, Entity map);

void provide_visibility(Module& module);

}  // namespace strake::maps
