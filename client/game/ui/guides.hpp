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
    /// While the overlay shows, times a call once a second.
    void update();
    void draw(Vec corner);

private:
    using Clock = client::LocalClock;

    Play& play_;
    /// Of the last second.
    std::deque<Clock::time_point> frames_;
    std::optional<Millis> round_trip_;
    Clock::time_point next_ping_;
    bool pinging_ = false;
};

}  // namespace strake::game::ui
