// Batching, sprites, rectangles and text. The rounded shapes are in canvas_shapes.cpp.
#include "game/art/canvas.hpp"

#include <array>
#include <cmath>
#include <utility>

namespace strake::game {
namespace {

constexpr std::array<Color, 4> all_corners(Color color) {
    return {color, color, color, color};
}

TextStyle enlarged(TextStyle style, float scale) {
    style.size *= scale;
    style.wrap *= scale;
    style.clip *= scale;
    return style;
}

}  // namespace

Canvas::Canvas(Renderer& renderer, Fonts& fonts)
    : renderer_(renderer),
      fonts_(fonts),
      window_(Rect::at({}, renderer.size())),
      density_(renderer.density()) {}

void Canvas::begin_frame(Color background) {
    waiting_.clear();
    counts_ = {};
    fonts_.tidy();
    renderer_.begin_frame(background);
    window_ = Rect::at({}, renderer_.size());
    density_ = renderer_.density();
}

void Canvas::flush() {
    if (waiting_.empty()) return;
    renderer_.draw(state_, waiting_);
    ++counts_.batches;
    counts_.triangles += waiting_.size() / 3;
    waiting_.clear();
}

void Canvas::end_frame() {
    flush();
    last_counts_ = counts_;
    renderer_.end_frame();
}

Canvas::Scope Canvas::transformed(const Transform& transform) {
    Settings inner = settings_;
    inner.transform = {settings_.transform.apply(transform.offset),
                       settings_.transform.scale * transform.scale};
    return {*this, inner};
}

Canvas::Scope Canvas::clipped(const Rect& box) {
    Settings inner = settings_;
    inner.clip = settings_.clip.value_or(window_).intersection(transform().apply(box));
    return {*this, inner};
}

Canvas::Scope Canvas::blended(Blend blend) {
    Settings inner = settings_;
    inner.blend = blend;
    return {*this, inner};
}

Canvas::Scope Canvas::faded(float opacity) {
    Settings inner = settings_;
    inner.opacity *= opacity;
    return {*this, inner};
}

void Canvas::use(TextureId texture) {
    const DrawState wanted{texture, settings_.blend, settings_.clip};
    if (wanted == state_) return;
    flush();
    state_ = wanted;
}

void Canvas::add(Vec at, Color color, Vec uv) {
    waiting_.push_back({at, settings_.opacity < 1 ? color.faded(settings_.opacity) : color, uv});
}

bool Canvas::shows(const Rect& box) const {
    return std::isfinite(box.right() + box.bottom()) &&
           settings_.clip.value_or(window_).overlaps(box);
}

Rect Canvas::snapped(const Rect& box) const {
    // A little more than a half, so that two ways of working out one edge round alike.
    const auto snap = [&](float at) { return std::floor((at * density_) + 0.513F) / density_; };
    const Vec corner{snap(box.x), snap(box.y)};
    return Rect::at(corner, Vec{snap(box.right()), snap(box.bottom())} - corner);
}

/// `colors` go clockwise from the top left.
void Canvas::quad(const Rect& box, const Sprite& sprite, std::span<const Color, 4> colors) {
    const Rect on = snapped(box);
    if (!shows(on)) return;
    use(sprite.texture);
    const Rect& uv = sprite.uv;
    const float left = sprite.mirrored ? uv.right() : uv.x;
    const float right = sprite.mirrored ? uv.x : uv.right();
    add({on.x, on.y}, colors[0], {left, uv.y});
    add({on.right(), on.y}, colors[1], {right, uv.y});
    add({on.right(), on.bottom()}, colors[2], {right, uv.bottom()});
    add({on.x, on.y}, colors[0], {left, uv.y});
    add({on.right(), on.bottom()}, colors[2], {right, uv.bottom()});
    add({on.x, on.bottom()}, colors[3], {left, uv.bottom()});
}

void Canvas::sprite(const Sprite& sprite, Vec at, Color tint, float scale) {
    stretch(sprite, sprite.bounds(at, scale), tint);
}

void Canvas::stretch(const Sprite& sprite, const Rect& box, Color tint) {
    if (sprite.texture != TextureId::none) quad(transform().apply(box), sprite, all_corners(tint));
}

void Canvas::fit(const Sprite& sprite, const Rect& box, Color tint) {
    if (sprite.size.x <= 0 || sprite.size.y <= 0) return;
    const float pixels = density_ * transform().scale;
    float scale = std::min(box.width / sprite.size.x, box.height / sprite.size.y);
    if (scale * pixels > 1) scale = std::floor(scale * pixels) / pixels;
    const Vec size = sprite.size * scale;
    stretch(sprite, Rect::at(box.centre() - size / 2, size), tint);
}

void Canvas::rect(const Rect& box, Color color) {
    quad(transform().apply(box), {}, all_corners(color));
}

void Canvas::outline(const Rect& box, Color color, float width) {
    const float side = box.height - (2 * width);
    rect({box.x, box.y, box.width, width}, color);
    rect({box.x, box.bottom() - width, box.width, width}, color);
    rect({box.x, box.y + width, width, side}, color);
    rect({box.right() - width, box.y + width, width, side}, color);
}

void Canvas::gradient(const Rect& box, Color top, Color bottom) {
    quad(transform().apply(box), {}, std::array{top, top, bottom, bottom});
}

void Canvas::gradient_across(const Rect& box, Color left, Color right) {
    quad(transform().apply(box), {}, std::array{left, right, right, left});
}

void Canvas::triangles(std::span<const Vertex> vertices, TextureId texture) {
    use(texture);
    for (const Vertex& vertex : vertices.first(vertices.size() / 3 * 3)) {
        add(transform().apply(vertex.at), vertex.color, vertex.uv);
    }
}

void Canvas::letters(const TextLayout& layout, Vec at, const TextStyle& style, bool outline) {
    const float opacity = static_cast<float>(style.color.a) / 255;
    for (const TextLayout::Letter& letter : layout.letters) {
        const Vec pen = at + letter.at;
        if (!shows(Rect::at(pen, {}).inset(-2 * style.size))) continue;
        const Sprite& glyph = fonts_.sprite(letter.character, style, outline);
        if (glyph.texture == TextureId::none) continue;
        const std::optional<Color> own = outline ? style.outline : letter.color;
        quad(glyph.bounds(pen, 1 / density_), glyph,
             all_corners(own ? own->faded(opacity) : style.color));
    }
}

Vec Canvas::text(const Text& text, Vec at, const TextStyle& style) {
    const float scale = transform().scale;
    const TextStyle scaled = enlarged(style, scale);
    const TextLayout layout = fonts_.lay_out(text, scaled);
    const Vec origin = snapped(Rect::at(transform().apply(at), {})).corner();
    if (style.outline) letters(layout, origin, scaled, true);
    letters(layout, origin, scaled, false);
    return layout.size / scale;
}

void Canvas::text_in(const Text& text, const Rect& box, const TextStyle& style) {
    Vec at{box.x, box.centre().y - (measure(text, style).y / 2)};
    if (style.align != Align::left)
        at.x = style.align == Align::centre ? box.centre().x : box.right();
    this->text(text, at, style);
}

Vec Canvas::measure(const Text& text, const TextStyle& style) {
    const float scale = transform().scale;
    return fonts_.measure(text, enlarged(style, scale)) / scale;
}

}  // namespace strake::game
