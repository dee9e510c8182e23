#include "game/view/stamp.hpp"

#include <cmath>
#include <numbers>

#include "game/view/lighting.hpp"

namespace strake::game {
namespace {

struct Upright {
    Vertex top;
    Vertex bottom;
};

/// The line down the image, `share` of the way across it.
Upright line_at(const Stamp& stamp, float share) {
    const Rect& uv = stamp.sprite.uv;
    const auto& corners = stamp.corners;
    const float u = uv.x + (uv.width * (stamp.sprite.mirrored ? 1 - share : share));
    return {{corners[0] * (1 - share) + corners[1] * share, stamp.tint, {u, uv.y}},
            {corners[3] * (1 - share) + corners[2] * share, stamp.tint, {u, uv.bottom()}}};
}

void draw_between(Canvas& canvas, TextureId texture, const Upright& left, const Upright& right) {
    if (texture == TextureId::none) return;
    // At a zoom such as 1.5 the middles of pixels fall on the borders of texels, and errors of
    // rounding would leave pinholes between hexes. All tiles move alike, off those borders.
    const Vec nudge = Vec{1, 1} / (16 * canvas.transform().scale);
    std::array corners{left.top, right.top, right.bottom, left.top, right.bottom, left.bottom};
    for (Vertex& corner : corners) corner.at = corner.at + nudge;
    canvas.triangles(corners, texture);
}

}  // namespace

Stamp Stamp::upright(const Sprite& sprite, const Rect& box) {
    return {
        sprite,
        {{box.corner(), {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}}}};
}

void Stamp::move(Vec by) {
    for (Vec& corner : corners) corner = corner + by;
}

void Stamp::turn(Vec pivot, float degrees) {
    if (degrees == 0) return;
    const float angle = degrees * std::numbers::pi_v<float> / 180;
    const Vec across{std::cos(angle), std::sin(angle)};
    for (Vec& corner : corners) {
        const Vec arm = corner - pivot;
        corner = pivot + across * arm.x + Vec{-across.y, across.x} * arm.y;
    }
}

void Stamp::draw(Canvas& canvas) const {
    draw_between(canvas, sprite.texture, line_at(*this, 0), line_at(*this, 1));
}

void Stamp::draw_lit(Canvas& canvas, const Lighting& lighting, float top, float bottom,
                     float strip) const {
    const auto lit = [&](float share) {
        Upright line = line_at(*this, share);
        for (Vertex* end : {&line.top, &line.bottom}) {
            end->color =
                tinted(tint, lighting.near({end->at.x, std::clamp(end->at.y, top, bottom)}));
        }
        return line;
    };
    const float strips =
        std::clamp(std::round(std::abs(corners[1].x - corners[0].x) / strip), 1.0F, 32.0F);
    Upright left = lit(0);
    for (int done = 1; done <= static_cast<int>(strips); ++done) {
        const Upright right = lit(static_cast<float>(done) / strips);
        draw_between(canvas, sprite.texture, left, right);
        left = right;
    }
}

}  // namespace strake::game
