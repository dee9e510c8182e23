// Replication: each player's view of the world, sent as it is committed.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include <strake/api/intent.hpp>
#include <strake/entity.hpp>

namespace strake::replication {

inline constexpr Interface api{"replication", 1};

/// Sends an `audit` message, in order with the deltas: the player's whole view, worked out from the
/// registry without the bookkeeping that the deltas rely on.
inline constexpr Operation<void(Actor)> audit{
    "replication.audit",
    {{"player"}, "Send the view that your mirror should hold", players::and_spectators}};

inline constexpr std::size_t max_event_bytes = 65'536;

/// Tells all who have the entity in view at the time of the call, its owner included. The event
/// follows the changes of its commit, and is not kept for anyone who comes later. For a map,
/// location or group it goes to all who are there, and for the world to everyone. Refuses with
/// `too_large` or `malformed`.
inline constexpr Operation<void(Entity, std::string_view, std::optional<View>)> show{
    "replication.show",
    {{"entity", "event", "data"}, "Show an action or a sound to those who see an entity"}};

}  // namespace strake::replication
