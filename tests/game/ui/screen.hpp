// Widgets on the null frontend, with a mouse and keys.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "game/frontend/null_frontend.hpp"
#include "game/ui/widgets.hpp"

namespace ui_test {
using namespace strake;
using namespace strake::game;

/// Clicks and presses are followed by the two frames that it takes to show what they did.
class Screen {
public:
    Screen() = default;
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    virtual ~Screen() = default;

    virtual void frame() = 0;
    virtual bool send(const InputEvent& event) = 0;

    /// Throws if there is no such widget.
    Vec middle_of(std::string_view widget) const;
    bool has(std::string_view widget) const { return widgets.find(widget).has_value(); }
    bool shows(std::string_view text) const;
    void point_at(Vec at);
    void click(Vec at, Button button = Button::left);
    void click(std::string_view widget, Button button = Button::left);
    void hold(std::string_view key);
    void release(std::string_view key);
    /// `ctrl+v` is `v` with that modifier.
    void press(std::string_view key);
    void type(std::string_view text);

    NullFrontend frontend;
    Art art{frontend, [](const std::string& /*warning*/) {}};
    Widgets widgets{art, frontend};
};

}  // namespace ui_test
