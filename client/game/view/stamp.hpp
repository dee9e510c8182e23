// A sprite laid on any four corners: flipped, turned or stretched.
#pragma once

#include <array>

#include "game/art/canvas.hpp"
#include "game/view/projection.hpp"

namespace strake::game {

class Lighting;

/// Its corners are not rounded, so tiles that fit in the map's pixels fit at any zoom.
struct Stamp {
    Sprite sprite;
    /// Where the image's corners go, clockwise from its top left.
    std::array<Vec, 4> corners{};
    Color tint{};

    static Stamp upright(const Sprite& sprite, const Rect& box);
    Rect bounds() const { return bounds_round(corners); }
    void move(Vec by);
    /// Clockwise.
    void turn(Vec pivot, float degrees);

    void draw(Canvas& canvas) const;
    /// Each part takes the light of the ground below it, between the heights `top` and `bottom`.
    /// `strip` is the width over which light may be taken as even.
    void draw_lit(Canvas& canvas, const Lighting& lighting, float top, float bottom,
                  float strip) const;
};

}  // namespace strake::game
