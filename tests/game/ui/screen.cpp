#include "screen.hpp"

#include <stdexcept>

#include <strake/text.hpp>

namespace ui_test {

Vec Screen::middle_of(std::string_view widget) const {
    const std::optional<Rect> box = widgets.find(widget);
    if (!box) throw std::runtime_error(cat("no ", widget, " among ", join(widgets.names(), " ")));
    return box->centre();
}

bool Screen::shows(std::string_view text) const {
    return widgets.transcript().find(text) != std::string::npos;
}

void Screen::point_at(Vec at) {
    send({.kind = InputEvent::Kind::mouse_move, .at = at});
    frame();
}

void Screen::click(Vec at, Button button) {
    send({.kind = InputEvent::Kind::mouse_down, .at = at, .button = button});
    send({.kind = InputEvent::Kind::mouse_up, .at = at, .button = button});
    frame();
    frame();
}

void Screen::click(std::string_view widget, Button button) {
    click(middle_of(widget), button);
}

void Screen::hold(std::string_view key) {
    const bool ctrl = key.starts_with("ctrl+");
    send({.kind = InputEvent::Kind::key_down,
          .key = std::string{key.substr(ctrl ? 5 : 0)},
          .ctrl = ctrl});
}

void Screen::release(std::string_view key) {
    send({.kind = InputEvent::Kind::key_up, .key = std::string{key}});
}

void Screen::press(std::string_view key) {
    hold(key);
    release(key);
    frame();
    frame();
}

void Screen::type(std::string_view text) {
    send({.kind = InputEvent::Kind::text, .text = std::string{text}});
    frame();
}

}  // namespace ui_test
