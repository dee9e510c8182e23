// The optional modules, in the order of the demo's config.
#pragma once

#include <array>
#include <string_view>

namespace gameplay {

inline constexpr std::array<std::string_view, 7> modules{
    "actions", "combat", "crafting", "research", "ai", "rounds", "worldsim"};

}  // namespace gameplay
