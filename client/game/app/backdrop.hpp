// What lies behind the screens before the world: the game's picture and name.
#pragma once

#include "game/ui/widgets.hpp"

namespace strake::game {

/// The game's, or "Strake".
Text title_of(Art& art);

/// Within `Widgets::frame`. Returns the room under the title.
Rect draw_backdrop(Widgets& widgets);

}  // namespace strake::game
