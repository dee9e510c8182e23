// Glyphs through SDL_ttf.
#pragma once

#include <memory>
#include <string>

#include "game/frontend/frontend.hpp"

namespace strake::game {

/// Null if the file is damaged.
std::unique_ptr<Typeface> open_typeface(std::string bytes);
/// Null if the system has no DejaVu Sans.
std::unique_ptr<Typeface> open_system_typeface(bool bold);

}  // namespace strake::game
