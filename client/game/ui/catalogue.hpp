// The pieces of a panel that has a list on the left, and the chosen entry on the right.
#pragma once

#include "game/ui/play.hpp"

namespace strake::game::ui {

inline constexpr float entry_height = 40;

/// Takes the list's room off the left of `rest`, and rules it off.
Rect cut_list(Play& play, Rect& rest);
/// A row with the prototype's icon, if the game has one, over two lines.
Touch draw_entry(Play& play, std::string_view name, Rect row, bool selected, std::string_view icon,
                 const Text& title, const Text& note);
/// The same, larger, off the top of `rest`.
void draw_entry_heading(Play& play, Rect& rest, std::string_view icon, const Text& title,
                        const Text& note);
void draw_section(Play& play, Rect& rest, std::string_view key);
/// A line with a tick or a cross.
void draw_need(Play& play, Rect& rest, bool met, const Text& what);

}  // namespace strake::game::ui
