// The colours and measures that every screen shares. Lengths are in the widgets' units.
#pragma once

#include "game/art/fonts.hpp"

namespace strake::game::theme {

/// Behind everything, where there is no map.
inline constexpr Color backdrop = Color::rgb(0x0d0f14);
inline constexpr Color surface = Color::rgb(0x232733);
inline constexpr Color surface_low = Color::rgb(0x181b24);
/// Of what is sunk into a panel: fields, slots and the empty part of a bar.
inline constexpr Color well = Color::rgb(0x0f1118);
inline constexpr Color raised = Color::rgb(0x363c4d);
inline constexpr Color edge = Color::rgb(0x464d61);
inline constexpr Color accent = Color::rgb(0xe3b65c);

inline constexpr Color ink = Color::rgb(0xece7da);
inline constexpr Color muted = Color::rgb(0x9aa1b3);
inline constexpr Color good = Color::rgb(0x86cf7a);
inline constexpr Color bad = Color::rgb(0xf08072);
inline constexpr Color info = Color::rgb(0x7db7ee);

/// Within a panel's edge, and between neighbours.
inline constexpr float padding = 14;
inline constexpr float gap = 8;
/// The height of a button or a field.
inline constexpr float control = 32;

inline constexpr TextStyle body{.size = 14, .color = ink};
inline constexpr TextStyle strong{.size = 14, .color = ink, .bold = true};
inline constexpr TextStyle small{.size = 12, .color = muted};
inline constexpr TextStyle heading{.size = 16, .color = accent, .bold = true};

constexpr TextStyle tinted(TextStyle style, Color color) {
    style.color = color;
    return style;
}
constexpr TextStyle aligned(TextStyle style, Align align) {
    style.align = align;
    return style;
}
constexpr TextStyle wrapped(TextStyle style, float width) {
    style.wrap = width;
    return style;
}
/// For text that lies on the map.
constexpr TextStyle rimmed(TextStyle style) {
    style.outline = std::optional{Color::rgb(0x000000, 200)};
    return style;
}

}  // namespace strake::game::theme
