// Dropping, lingering and leaving.
#pragma once

#include "characters.hpp"

namespace strake::players {

/// Removes a player without the events of leaving.
inline constexpr Operation<void(Entity)> abandon{"players.abandon"};

void provide_leaving(Module& module, const Start& start);

/// Closes its connection, if it has one.
void hang_up(const Job& job, Entity player, std::string_view code, std::string_view message);
/// Hangs up and revokes the token, running no hook. The character leaves in a job of its own.
void end_player(const Job& job, Entity player, std::string_view code, std::string_view message);

}  // namespace strake::players
