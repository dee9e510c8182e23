// The first questions about an entity that an actor names: does it know of it, and is it near?
#pragma once

#include <cstdint>

#include <strake/job.hpp>

namespace strake::maps {

/// Whether both stand on one map, at most `cells` apart, with nothing between them that is closed
/// to walking. The thing's own cell may be closed, as a locker's is.
bool is_within_reach(const Job& job, Entity actor, Entity thing, std::int64_t cells = 1);

/// A watcher notices itself and what it sees. Any other, such as an NPC, notices all on its map
/// that is not `concealed`.
bool notices(Entity actor, Entity thing);

/// Refuses with `unseen`, alike for what does not exist. Call it before any other question about an
/// id that a player chose, so that refusals tell nothing of what is out of sight.
Entity expect_noticed(Entity actor, Entity thing);

/// Refuses with `unseen` or `too_far`.
Entity expect_within_reach(const Job& job, Entity actor, Entity thing, std::int64_t cells = 1);

}  // namespace strake::maps
