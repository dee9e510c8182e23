// Whom an NPC takes on, and whether it fights or runs.
#pragma once

#include <strake/api/combat.hpp>

#include "npc.hpp"

namespace strake::ai {

/// What an attack would come to, as far as it bears on what the NPC does next.
struct Opening {
    enum class Kind : std::uint8_t {
        ready,
        cooling,
        exhausted,
        too_far,
        no_line,
        no_ammo,
        /// It can only chase: it has no weapon, or there is no combat.
        harmless,
        forbidden
    };
    Kind kind = Kind::harmless;
    combat::Prospect prospect{};
};
Opening opening_on(const Npc& npc, Entity target);

/// Whether its health is below `flees_below`.
bool is_cowed(const Npc& npc);
/// Dead, or knocked out and spared.
bool is_down(const Npc& npc, Entity target);

/// `first` is `watching`, `fighting` or `fleeing`. Refuses with a veto of `may_target`.
void take_on(Npc& npc, Entity target, Cause cause, Activity first);
/// Goes over from fighting to running.
void break_off(Npc& npc);

/// Fights, flees or does nothing, as its behaviour and its state say. True unless the last.
bool react_to(Npc& npc, Entity other, Cause cause);

/// Reacts to the nearest enemy that it sees, if it is watchful and not calm.
bool spot_enemy(Npc& npc);

}  // namespace strake::ai
