// Who on a map works on what, and who pulls what. It is worked out from the actors' own properties
// and a target keeps nothing, so no reservation can outlive its actor or its action.
#pragma once

#include <optional>
#include <vector>

#include <strake/module.hpp>

namespace strake::actions {

/// Whether it stands on a map and acts, pulls, or is the target of either.
bool is_tied(Entity thing);
/// Those on its map who work on it or pull it, in id order.
std::vector<Entity> tied_to(Job& job, Entity thing, Entity map);
/// Only the id of the result may be used.
std::optional<Entity> reserver_of(Entity target);

void provide_ties(Module& module);

}  // namespace strake::actions
