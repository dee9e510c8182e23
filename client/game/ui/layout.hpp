// Laying out by cutting pieces off a rectangle.
#pragma once

#include <algorithm>

#include "game/frontend/shapes.hpp"

namespace strake::game {

/// Each returns the piece, and leaves in `rest` what lies beyond it and a `gap`.
constexpr Rect cut_top(Rect& rest, float height, float gap = 0) {
    const Rect piece{rest.x, rest.y, rest.width, height};
    rest.y += height + gap;
    rest.height -= height + gap;
    return piece;
}
constexpr Rect cut_bottom(Rect& rest, float height, float gap = 0) {
    const Rect piece{rest.x, rest.bottom() - height, rest.width, height};
    rest.height -= height + gap;
    return piece;
}
constexpr Rect cut_left(Rect& rest, float width, float gap = 0) {
    const Rect piece{rest.x, rest.y, width, rest.height};
    rest.x += width + gap;
    rest.width -= width + gap;
    return piece;
}
constexpr Rect cut_right(Rect& rest, float width, float gap = 0) {
    const Rect piece{rest.right() - width, rest.y, width, rest.height};
    rest.width -= width + gap;
    return piece;
}

constexpr Rect centred(const Rect& within, Vec size) {
    return Rect::at(within.centre() - size / 2, size);
}

/// Moved as little as it takes to lie inside `within`; if it is too large, its top left does.
constexpr Rect kept_in(Rect box, const Rect& within) {
    box.x = std::max(std::min(box.x, within.right() - box.width), within.x);
    box.y = std::max(std::min(box.y, within.bottom() - box.height), within.y);
    return box;
}

}  // namespace strake::game
