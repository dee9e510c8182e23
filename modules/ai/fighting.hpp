// What an NPC does about its target.
#pragma once

#include "npc.hpp"

namespace strake::ai {

/// One thought of an NPC that has a target.
void deal_with_target(Npc& npc);

}  // namespace strake::ai
