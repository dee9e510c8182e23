// What follows when a critter is hurt: it reacts, and so do its allies.
#pragma once

#include "parts.hpp"

namespace strake::ai {

/// The victim fights or flees and calls for help, and the followers of both join in. Nothing
/// happens unless both stand on one map.
void raise_alarm(Job& job, Entity victim, Entity attacker);

}  // namespace strake::ai
