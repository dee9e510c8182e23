// What everything is drawn with. It draws in the order of the calls, and sends the renderer one
// batch for each stretch of them with the same texture, blend and clip.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "game/art/atlas.hpp"
#include "game/art/fonts.hpp"
#include "game/art/text.hpp"
#include "game/frontend/renderer.hpp"

namespace strake::game {

/// From the caller's coordinates to the window's points.
struct Transform {
    Vec offset{};
    float scale = 1;
    Vec apply(Vec point) const { return point * scale + offset; }
    Rect apply(const Rect& box) const { return Rect::at(apply(box.corner()), box.size() * scale); }
    Vec undo(Vec point) const { return (point - offset) / scale; }
};

struct PanelStyle {
    Color fill = Color::rgb(0x20242c);
    /// If set, the fill shades to this at the bottom.
    std::optional<Color> fill_bottom{};
    float radius = 6;
    std::optional<Color> border{};
    float border_width = 1;
    /// How far a soft shadow reaches round it.
    float shadow = 0;
};

class Canvas {
public:
    /// Puts the canvas's transform, clip, blend and opacity back when it goes.
    class Scope;
    struct Counts {
        std::size_t batches = 0;
        std::size_t triangles = 0;
    };

    Canvas(Renderer& renderer, Fonts& fonts);

    void begin_frame(Color background = {0, 0, 0});
    /// Sends what is waiting: before `Renderer::capture`, or changing a texture that was drawn.
    void flush();
    void end_frame();
    /// Of the last whole frame.
    Counts counts() const { return last_counts_; }
    Vec size() const { return renderer_.size(); }
    Renderer& renderer() { return renderer_; }

    /// `const auto scope = canvas.clipped(box);` Each works within those that are in force.
    [[nodiscard]] Scope transformed(const Transform& transform);
    [[nodiscard]] Scope clipped(const Rect& box);
    [[nodiscard]] Scope blended(Blend blend);
    [[nodiscard]] Scope faded(float opacity);
    const Transform& transform() const { return settings_.transform; }

    /// With its anchor at `at`. Edges are put on whole pixels, so tiles leave no seams.
    void sprite(const Sprite& sprite, Vec at, Color tint = {}, float scale = 1);
    /// Stretched over `box`.
    void stretch(const Sprite& sprite, const Rect& box, Color tint = {});
    /// In the middle of `box`, as large as fits; when enlarged, by a whole factor.
    void fit(const Sprite& sprite, const Rect& box, Color tint = {});

    void rect(const Rect& box, Color color);
    /// A border inside `box`.
    void outline(const Rect& box, Color color, float width = 1);
    void gradient(const Rect& box, Color top, Color bottom);
    void gradient_across(const Rect& box, Color left, Color right);
    void panel(const Rect& box, const PanelStyle& style);
    void line(Vec from, Vec to, Color color, float width = 1);
    /// It must be convex.
    void polygon(std::span<const Vec> corners, Color color);
    void ellipse(Vec centre, Vec radii, Color color);
    void ring(Vec centre, Vec radii, Color color, float width = 1);
    /// Three vertices to a triangle.
    void triangles(std::span<const Vertex> vertices, TextureId texture = TextureId::none);

    /// `at` is at the top of the first line. Returns the text's size. A transform's scale applies
    /// to the font's size, so that letters stay sharp.
    Vec text(const Text& text, Vec at, const TextStyle& style = {});
    /// In the middle of the box's height, and across it as the style aligns it.
    void text_in(const Text& text, const Rect& box, const TextStyle& style = {});
    Vec measure(const Text& text, const TextStyle& style = {});

private:
    struct Settings {
        Transform transform{};
        std::optional<Rect> clip{};
        Blend blend = Blend::over;
        float opacity = 1;
    };

    // These take the window's points.
    void use(TextureId texture);
    void add(Vec at, Color color, Vec uv = {});
    bool shows(const Rect& box) const;
    Rect snapped(const Rect& box) const;
    void quad(const Rect& box, const Sprite& sprite, std::span<const Color, 4> colors);
    void fan(std::span<const Vertex> rim);
    void band(std::span<const Vertex> inner, std::span<const Vertex> outer);
    void letters(const TextLayout& layout, Vec at, const TextStyle& style, bool outline);

    Renderer& renderer_;
    Fonts& fonts_;
    Settings settings_;
    Rect window_;
    float density_ = 1;
    DrawState state_;
    std::vector<Vertex> waiting_;
    Counts counts_;
    Counts last_counts_;
};

class Canvas::Scope {
public:
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { canvas_.settings_ = before_; }

private:
    friend class Canvas;
    Scope(Canvas& canvas, const Settings& settings) : canvas_(canvas), before_(canvas.settings_) {
        canvas.settings_ = settings;
    }

    Canvas& canvas_;
    Settings before_;
};

}  // namespace strake::game
