// When NPCs think. The system visits each once a second; a timer of their map hurries those that
// are in a fight.
#pragma once

#include "npc.hpp"

namespace strake::ai {

inline bool is_urgent(Activity doing) {
    return stance_of(doing) == Stance::alert || stance_of(doing) == Stance::attack;
}

/// Makes it think at the pace of a fight, unless its map sleeps.
void hurry(Job& job, Entity map, Entity critter);

}  // namespace strake::ai
