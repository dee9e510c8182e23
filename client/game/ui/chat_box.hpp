// The latest lines of the chat, which fade, and all of them while the player types.
#pragma once

#include <deque>
#include <string>

#include "game/ui/play.hpp"

namespace strake::game::ui {

class ChatBox {
public:
    static constexpr std::string_view field = "chat.input";

    ChatBox(Play& play, client::Chat& chat) : play_(play), chat_(chat) {}
    void add(const chat::Message& message);
    /// True if it opened the box, or recalled an earlier line. It comes before the widgets.
    bool handle(const InputEvent& event);
    /// Upwards from the bottom of `box`.
    void draw(const Rect& box);

private:
    struct Line {
        Text text;
        /// By the widgets' clock, from its first frame.
        std::optional<Millis> since{};
    };

    void send();
    void draw_recent(Rect rest);

    Play& play_;
    client::Chat& chat_;
    std::deque<Line> lines_;
    std::string draft_;
    /// The latest first.
    std::deque<std::string> sent_;
    /// How far back in `sent_` the draft is from; 0 for a new one.
    std::size_t recalled_ = 0;
    bool was_open_ = false;
};

}  // namespace strake::game::ui
