// From SDL's events to the client's.
#pragma once

#include <optional>

#include <SDL.h>

#include "game/frontend/input.hpp"

namespace strake::game {

/// Nothing for an event that means nothing to the client. `scale` is the window's units to a point.
std::optional<InputEvent> translate(const SDL_Event& event, float scale);

}  // namespace strake::game
