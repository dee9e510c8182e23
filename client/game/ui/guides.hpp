// The panels that are about the client and not the game: help, the menu and the debug overlay.
#pragma once

#include <deque>
#include <functional>

#include "game/ui/play.hpp"

namespace strake::game::ui {

/// In the middle of `area`, as is the menu.
void draw_help(Play& play, const Rect& area);
/// Without `leave`, there is no way to log out or quit.
void draw_menu(Play& play, const Rect& area, const std::function<void(bool quit)>& leave);

/// The figures. The map's view draws the walls and paths.
class DebugOverlay {
public:
    explicit DebugOverlay(Play& play) : play_(play) {}
    /// Each frame, also while it is hidden.
    void draw(Vec corner);

private:
    static constexpr std::size_t max_frames = 1000;

    Play& play_;
    /// Of the last second.
    std::deque<Millis> frames_;
};

}  // namespace strake::game::ui
