// Notices of what has just happened.
#pragma once

#include <map>
#include <string>

#include "game/ui/play.hpp"

namespace strake::game::ui {

/// Downwards from the top of `column`. Forgets those that have faded.
void draw_notices(Play& play, Rect column);

/// Turns what happens to the critter into notices.
class News {
public:
    explicit News(Play& play) : play_(play) {}
    void on_event(const client::ViewEvent& event);
    void update();

private:
    void tell_outcome();

    Play& play_;
    Id critter_ = 0;
    /// By prototype.
    std::map<std::string, std::int64_t> counts_;
};

}  // namespace strake::game::ui
