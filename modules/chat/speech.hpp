// Saying things, and who hears them.
#pragma once

#include <optional>
#include <string_view>

#include <strake/api/chat.hpp>

#include "limits.hpp"

namespace strake::chat {

void provide_speech(Module& module, const Limits& limits);

/// Of the player who controls it.
std::optional<Entity> account_behind(Entity speaker);
/// Sends a `server` message. False if its player is not connected.
bool tell_account(const Job& job, Entity account, std::string_view text);

}  // namespace strake::chat
