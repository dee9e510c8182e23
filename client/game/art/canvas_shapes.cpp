// The canvas's rounded and slanted shapes. Their edges fade out over one pixel, which smooths them
// on any renderer.
#include <array>
#include <cmath>
#include <numbers>

#include "game/art/canvas.hpp"

namespace strake::game {
namespace {

using Rim = std::vector<Vertex>;

constexpr float quarter_turn = std::numbers::pi_v<float> / 2;

/// For a quarter of a circle.
int arc_steps(float radius) {
    return radius > 1 ? static_cast<int>(std::min(2 + std::sqrt(radius), 24.0F)) : 1;
}

/// Clockwise round a box with rounded corners, shaded from its top to its bottom.
Rim rounded_rim(const Rect& box, Vec radii, int steps, Color top, Color bottom) {
    const Vec half{std::max(box.width / 2, 0.0F), std::max(box.height / 2, 0.0F)};
    radii = {std::clamp(radii.x, 0.0F, half.x), std::clamp(radii.y, 0.0F, half.y)};
    const Vec reach = half - radii;
    constexpr std::array<Vec, 4> corners{{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
    Rim rim;
    rim.reserve(4 * (static_cast<std::size_t>(steps) + 1));
    float start = 0;
    for (const Vec corner : corners) {
        const Vec pivot = box.centre() + Vec{corner.x * reach.x, corner.y * reach.y};
        for (int step = 0; step <= steps; ++step) {
            const float angle =
                start + (quarter_turn * static_cast<float>(step) / static_cast<float>(steps));
            const Vec at = pivot + Vec{std::cos(angle) * radii.x, std::sin(angle) * radii.y};
            rim.push_back({at, top.mixed(bottom, (at.y - box.y) / std::max(box.height, 1.0F))});
        }
        start += quarter_turn;
    }
    return rim;
}

/// Rims at any distance from one shape's edge, all with the same number of vertices.
struct Contours {
    Rect box;
    Vec radii;
    int steps = arc_steps(std::max(radii.x, radii.y));

    Rim at(float outwards, Color top, Color bottom) const {
        return rounded_rim(box.inset(-outwards), radii + Vec{outwards, outwards}, steps, top,
                           bottom);
    }
    Rim at(float outwards, Color color) const { return at(outwards, color, color); }
};

}  // namespace

void Canvas::fan(std::span<const Vertex> rim) {
    use(TextureId::none);
    for (std::size_t i = 2; i < rim.size(); ++i) {
        for (const Vertex& vertex : {rim[0], rim[i - 1], rim[i]}) add(vertex.at, vertex.color);
    }
}

void Canvas::band(std::span<const Vertex> inner, std::span<const Vertex> outer) {
    use(TextureId::none);
    for (std::size_t i = 0; i < inner.size(); ++i) {
        const std::size_t j = (i + 1) % inner.size();
        for (const Vertex& vertex : {inner[i], outer[i], outer[j], inner[i], outer[j], inner[j]}) {
            add(vertex.at, vertex.color);
        }
    }
}

void Canvas::panel(const Rect& box, const PanelStyle& style) {
    const float scale = transform().scale;
    const Rect on = snapped(transform().apply(box));
    const float shadow = style.shadow * scale;
    if (on.empty() || !shows(on.inset(-2 * shadow))) return;
    const float radius = std::min({style.radius * scale, on.width / 2, on.height / 2});
    const Contours shape{on, {radius, radius}};
    const float half = 0.5F / density_;

    if (shadow > 0) {
        const Contours cast{on, shape.radii, arc_steps(radius + shadow)};
        const auto dropped = [&](float share, std::uint8_t alpha) {
            Rim rim = cast.at(shadow * share, {0, 0, 0, alpha});
            for (Vertex& vertex : rim) vertex.at.y += shadow * share / 3;
            return rim;
        };
        const Rim middle = dropped(0.4F, 30);
        band(dropped(0, 96), middle);
        band(middle, dropped(1, 0));
    }
    const Color bottom = style.fill_bottom.value_or(style.fill);
    if (style.fill.a > 0 || bottom.a > 0) {
        const Rim inside = shape.at(-half, style.fill, bottom);
        fan(inside);
        if (!style.border) band(inside, shape.at(half, style.fill.faded(0), bottom.faded(0)));
    }
    if (style.border) {
        const float width =
            std::max(std::round(style.border_width * scale * density_), 1.0F) / density_;
        const Rim inner = shape.at(half - width, *style.border);
        const Rim outer = shape.at(-half, *style.border);
        band(shape.at(-half - width, style.border->faded(0)), inner);
        if (width > 3 * half) band(inner, outer);
        band(outer, shape.at(half, style.border->faded(0)));
    }
}

void Canvas::ellipse(Vec centre, Vec radii, Color color) {
    const Rect on = transform().apply(Rect::at(centre - radii, radii * 2));
    if (!shows(on)) return;
    const Contours shape{on, on.size() / 2};
    const Rim inside = shape.at(-0.5F / density_, color);
    fan(inside);
    band(inside, shape.at(0.5F / density_, color.faded(0)));
}

void Canvas::ring(Vec centre, Vec radii, Color color, float width) {
    const Rect on = transform().apply(Rect::at(centre - radii, radii * 2));
    const float pixel = 1 / density_;
    const float solid = std::max((width * transform().scale) - pixel, 0.0F) / 2;
    if (on.empty() || !shows(on.inset(-solid - pixel))) return;
    const Contours shape{on, on.size() / 2};
    const Rim inner = shape.at(-solid, color);
    const Rim outer = shape.at(solid, color);
    band(shape.at(-solid - pixel, color.faded(0)), inner);
    if (solid > 0) band(inner, outer);
    band(outer, shape.at(solid + pixel, color.faded(0)));
}

void Canvas::line(Vec from, Vec to, Color color, float width) {
    from = transform().apply(from);
    to = transform().apply(to);
    const float pixel = 1 / density_;
    const float solid = std::max((width * transform().scale) - pixel, 0.0F) / 2;
    const float length = std::hypot(to.x - from.x, to.y - from.y);
    const Rect bounds{std::min(from.x, to.x), std::min(from.y, to.y), std::abs(to.x - from.x),
                      std::abs(to.y - from.y)};
    if (!(length > 0) || !shows(bounds.inset(-solid - pixel))) return;
    const Vec across = Vec{from.y - to.y, to.x - from.x} / length;
    const auto strip = [&](float reach, Color shade) {
        const Vec side = across * reach;
        return std::array<Vertex, 4>{
            {{from - side, shade}, {to - side, shade}, {to + side, shade}, {from + side, shade}}};
    };
    if (solid > 0) fan(strip(solid, color));
    band(strip(solid, color), strip(solid + pixel, color.faded(0)));
}

void Canvas::polygon(std::span<const Vec> corners, Color color) {
    // With hard edges, so that neighbouring cells meet without a seam.
    Rim rim;
    for (const Vec corner : corners) rim.push_back({transform().apply(corner), color});
    fan(rim);
}

}  // namespace strake::game
