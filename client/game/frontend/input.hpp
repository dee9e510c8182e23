// What the player does, as the frontend reports it and as automation makes it up.
#pragma once

#include <cstdint>
#include <string>

#include "game/frontend/shapes.hpp"

namespace strake::game {

enum class Button : std::uint8_t { left, middle, right };

struct InputEvent {
    enum class Kind : std::uint8_t {
        key_down,
        key_up,
        /// Follows the `key_down` that typed it.
        text,
        mouse_move,
        mouse_down,
        mouse_up,
        wheel,
        resized,
        /// Whatever was held down should be taken as released.
        focus_lost,
        quit,
    };

    Kind kind = Kind::mouse_move;
    /// In lower case: the character on the key (`a`, `1`, `-`), or `up`, `down`, `left`, `right`,
    /// `enter`, `escape`, `tab`, `space`, `backspace`, `delete`, `home`, `end`, `pageup`,
    /// `pagedown`, `f1` to `f12`, `shift`, `ctrl` or `alt`. The keypad's keys are not told apart.
    std::string key{};
    /// UTF-8.
    std::string text{};
    /// The pointer, in points, for the mouse and its wheel.
    Vec at{};
    Button button = Button::left;
    /// Notches away from the player.
    float wheel = 0;
    /// A `key_down` from a key that is held.
    bool repeat = false;
    bool shift = false;
    bool ctrl = false;
    bool alt = false;
};

}  // namespace strake::game
