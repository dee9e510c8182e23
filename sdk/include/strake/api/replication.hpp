// Replication: each player's view of the world, sent as it is committed.
#pragma once

#include <strake/entity.hpp>

namespace strake::replication {

inline constexpr Interface api{"replication", 1};

/// Sends an `audit` message, in order with the deltas: the player's whole view, worked out from the
/// registry without the bookkeeping that the deltas rely on.
inline constexpr Operation<void(Actor)> audit{
    "replication.audit",
    {{"player"}, "Send the view that your mirror should hold", Callers::players}};

}  // namespace strake::replication
