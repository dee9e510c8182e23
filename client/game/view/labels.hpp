// What is written over the map: names, bars, speech and rising numbers. It keeps its size at any
// zoom, and is never darkened.
#pragma once

#include <deque>
#include <string>

#include "game/view/figures.hpp"

namespace strake::game {

class Labels {
public:
    /// Beyond this many of either kind, the oldest gives way.
    static constexpr std::size_t max_notes = 64;

    struct Focus {
        Id self = 0;
        std::optional<Id> hovered{};
        std::optional<Id> target{};
        bool target_is_foe = false;
    };

    explicit Labels(Art& art) : art_(art) {}

    /// In place of what the speaker said before.
    void say(Id speaker, std::string_view text, Millis now);
    void float_text(Id over, const Text& text, Color color, Millis now);
    /// Forgets what is over, and keeps the rest with its figure.
    void update(const Figures& figures, Millis now);
    /// `camera` leads from the map's pixels to the canvas.
    void draw(const Figures& figures, const Transform& camera, const Rect& area, const Focus& focus,
              Millis now);
    void clear();

private:
    struct Note {
        Id owner = 0;
        Text text;
        Color color{};
        Millis start{0};
        Millis length{0};
        /// Where its owner's head last was, in the map's pixels.
        std::optional<Vec> head{};
        /// Rising texts that come together are set apart.
        float lift = 0;
    };

    /// These return the top of what they drew.
    float draw_bars(const Figure& figure, Vec at, bool in_focus, const Focus& focus, Millis now);
    float draw_name(const Figure& figure, Vec at, bool in_focus, const Focus& focus);
    void draw_speech(const Note& note, Vec tip, const Rect& area, Millis now);
    void draw_rising(const Note& note, const Transform& camera, Millis now);

    Art& art_;
    std::deque<Note> speech_;
    std::deque<Note> rising_;
    /// The names and bubbles of this frame, which later ones keep clear of.
    std::vector<Rect> taken_;
};

}  // namespace strake::game
