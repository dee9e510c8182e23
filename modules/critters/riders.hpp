// Attached critters. A rider has no timer: it has a copy of its carrier's plan, for clients that
// see only the rider, and is moved whenever the carrier is.
#pragma once

#include <vector>

#include <strake/api/critters.hpp>
#include <strake/module.hpp>

namespace strake::critters {

inline bool is_rider(Entity critter) {
    return !critter.get(carrier.name).is_nil();
}

/// Itself, its riders and theirs.
std::size_t party_size(Entity critter);

/// Gives its riders, and theirs, its plan, offset and facing.
void align_riders(Entity critter);
/// After a step: they step onto its cell.
void bring_riders(Job& job, Entity critter);
/// After a transfer: they are put on its cell or in its group. One that cannot be is set down.
void transfer_riders(Job& job, Entity critter);

/// Does nothing unless it is a rider.
void set_down(Job& job, Entity critter);
void set_riders_down(Job& job, Entity critter);
/// Cuts its ties to those that are gone or elsewhere, as after a restart that only some survived.
void cut_stale_ties(Job& job, Entity critter);

void provide_riders(Module& module);

}  // namespace strake::critters
