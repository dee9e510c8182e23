// What is always on show: the critter's state, its target, the place and the time.
#pragma once

#include "game/ui/play.hpp"

namespace strake::game::ui {

/// Between the interface and the edge of the screen.
inline constexpr float screen_margin = 12;
/// Of what lies in the top corners.
inline constexpr float card_width = 236;

/// At the top left: portrait, meters and buffs. Returns the y at which they end.
float draw_vitals(Play& play);
/// At the top right: the place and the time of day. Returns the y at which it ends.
float draw_place(Play& play);
/// Cuts it off the top of `column`.
void draw_target(Play& play, Id target, Rect& column);
/// The timed action or the study under way, and the way off a mount, off the bottom of `column`.
void draw_activity(Play& play, Rect column);
/// Veils the map while the critter is knocked out or dead.
void draw_downfall(Play& play);
}  // namespace strake::game::ui
