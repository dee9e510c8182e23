// What a player looks through, and the connection that is bound to that.
#pragma once

#include "characters.hpp"

namespace strake::players {

void provide_viewpoints(Module& module, const Start& start);

/// Binds the player's connection, if it has one, to its viewpoint, or without one to the player
/// itself, and tells the client its gate.
void attach(const Job& job, Entity player);
/// Leaves a connection open but nobody's, and tells the client that it is back at `connected`.
void turn_out(const Job& job, Connection from);
/// The viewpoint stays the player's, but has no connection.
void detach(const Job& job, Entity player);

/// The nearest to its `wish` that can be had: that critter or place, its character, the start.
void grant_wish(const Job& job, const Start& start, Entity player);
/// Leaves it without a viewpoint and with a wish for the same again. No other module can make it
/// fail.
void vacate(const Job& job, Entity player);

}  // namespace strake::players
