// Console commands that players with a role type into the chat box.
#pragma once

#include <string_view>

#include "limits.hpp"

namespace strake::chat {

inline constexpr std::string_view chat_usage =
    "/w NAME TEXT whispers, /g TEXT speaks to everyone, and // says a line that starts with /";

void provide_commands(Module& module);

/// `line` is without its slash. It runs after this job, and answers with messages.
void start_command(Job& job, const Limits& limits, Entity speaker, std::string_view line);

}  // namespace strake::chat
