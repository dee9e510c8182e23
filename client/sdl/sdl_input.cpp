#include "sdl/sdl_input.hpp"

#include <array>
#include <string_view>
#include <utility>

#include <strake/failure.hpp>

namespace strake::game {
namespace {

using InputKind = InputEvent::Kind;

constexpr auto named_keys = std::to_array<std::pair<SDL_Keycode, std::string_view>>({
    {SDLK_UP, "up"},
    {SDLK_DOWN, "down"},
    {SDLK_LEFT, "left"},
    {SDLK_RIGHT, "right"},
    {SDLK_RETURN, "enter"},
    {SDLK_KP_ENTER, "enter"},
    {SDLK_ESCAPE, "escape"},
    {SDLK_TAB, "tab"},
    {SDLK_SPACE, "space"},
    {SDLK_BACKSPACE, "backspace"},
    {SDLK_DELETE, "delete"},
    {SDLK_HOME, "home"},
    {SDLK_END, "end"},
    {SDLK_PAGEUP, "pageup"},
    {SDLK_PAGEDOWN, "pagedown"},
    {SDLK_LSHIFT, "shift"},
    {SDLK_RSHIFT, "shift"},
    {SDLK_LCTRL, "ctrl"},
    {SDLK_RCTRL, "ctrl"},
    {SDLK_LALT, "alt"},
    {SDLK_RALT, "alt"},
    {SDLK_KP_PLUS, "+"},
    {SDLK_KP_MINUS, "-"},
    {SDLK_KP_0, "0"},
});

/// Empty for a key that has no name.
std::string name_of_key(const SDL_Keysym& key) {
    for (const auto& [code, name] : named_keys) {
        if (code == key.sym) return std::string{name};
    }
    if (key.sym >= SDLK_F1 && key.sym <= SDLK_F12) return cat("f", key.sym - SDLK_F1 + 1);
    if (key.sym >= SDLK_KP_1 && key.sym <= SDLK_KP_9) return cat(key.sym - SDLK_KP_1 + 1);
    if (key.sym > ' ' && key.sym <= '~') return {static_cast<char>(key.sym)};
    // In another alphabet a key goes by the Latin letter in its place, so that shortcuts work.
    if (key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z) {
        return {static_cast<char>('a' + (key.scancode - SDL_SCANCODE_A))};
    }
    return {};
}

Vec point_at(int x, int y) {
    return {static_cast<float>(x), static_cast<float>(y)};
}

std::optional<InputEvent> from_key(const SDL_KeyboardEvent& key) {
    std::string name = name_of_key(key.keysym);
    if (name.empty()) return {};
    return InputEvent{.kind = key.type == SDL_KEYDOWN ? InputKind::key_down : InputKind::key_up,
                      .key = std::move(name),
                      .repeat = key.repeat != 0};
}

std::optional<InputEvent> from_button(const SDL_MouseButtonEvent& press) {
    if (press.button < SDL_BUTTON_LEFT || press.button > SDL_BUTTON_RIGHT) return {};
    return InputEvent{
        .kind = press.type == SDL_MOUSEBUTTONDOWN ? InputKind::mouse_down : InputKind::mouse_up,
        .at = point_at(press.x, press.y),
        .button = static_cast<Button>(press.button - SDL_BUTTON_LEFT)};
}

InputEvent from_wheel(const SDL_MouseWheelEvent& wheel) {
    SDL_Point pointer{};
    SDL_GetMouseState(&pointer.x, &pointer.y);
    return {
        .kind = InputKind::wheel, .at = point_at(pointer.x, pointer.y), .wheel = wheel.preciseY};
}

std::optional<InputEvent> from_window(const SDL_WindowEvent& window) {
    if (window.event == SDL_WINDOWEVENT_FOCUS_LOST) return InputEvent{InputKind::focus_lost};
    if (window.event == SDL_WINDOWEVENT_SIZE_CHANGED) return InputEvent{InputKind::resized};
    return {};
}

std::optional<InputEvent> from_any(const SDL_Event& event) {
    switch (event.type) {
        case SDL_KEYDOWN:
        case SDL_KEYUP:
            return from_key(event.key);
        case SDL_TEXTINPUT:
            return InputEvent{.kind = InputKind::text, .text = event.text.text};
        case SDL_MOUSEMOTION:
            return InputEvent{.at = point_at(event.motion.x, event.motion.y)};
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            return from_button(event.button);
        case SDL_MOUSEWHEEL:
            return from_wheel(event.wheel);
        case SDL_WINDOWEVENT:
            return from_window(event.window);
        case SDL_QUIT:
            return InputEvent{InputKind::quit};
        default:
            return {};
    }
}

}  // namespace

std::optional<InputEvent> translate(const SDL_Event& event, float scale) {
    auto input = from_any(event);
    if (!input) return {};
    const bool is_key = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
    const int held = is_key ? event.key.keysym.mod : static_cast<int>(SDL_GetModState());
    input->shift = (held & KMOD_SHIFT) != 0;
    input->ctrl = (held & KMOD_CTRL) != 0;
    input->alt = (held & KMOD_LALT) != 0;
    input->at = input->at / scale;
    return input;
}

}  // namespace strake::game
