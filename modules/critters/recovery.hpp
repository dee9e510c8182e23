// A walk loses its timer if that job fails as a whole: past its deadline, or under a faulty build.
// Nothing here runs periodically, so an idle world pays nothing for it.
#pragma once

#include <strake/module.hpp>

namespace strake::critters {

/// Sets a second timer, which ends the walk if it is still there well after `end`.
void guard_walk(Job& job, Entity critter, Millis end);
void unguard_walk(Job& job, Entity critter);

/// Also resumes such walks, and cuts stale ties, once after each start or swap of this module.
/// Mends what was lost while it was on disk or the module was away: ties, and a walk's timers.
void resume_critter(Job& job, Entity critter);

void provide_recovery(Module& module);

}  // namespace strake::critters
