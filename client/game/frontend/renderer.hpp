// All that the client asks of a graphics library: textures and coloured triangles.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "game/frontend/shapes.hpp"

namespace strake::game {

/// The most pixels along a side of a texture.
inline constexpr int max_image_side = 4096;

struct Image {
    int width = 0;
    int height = 0;
    /// Row by row from the top.
    std::vector<Color> pixels{};

    static Image filled(int width, int height, Color color) {
        return {width, height, std::vector(static_cast<std::size_t>(width * height), color)};
    }
    Color& at(int x, int y) { return pixels[index(x, y)]; }
    Color at(int x, int y) const { return pixels[index(x, y)]; }
    std::size_t index(int x, int y) const {
        return (static_cast<std::size_t>(y) * static_cast<std::size_t>(width)) +
               static_cast<std::size_t>(x);
    }
};

/// Never used twice. Drawing with one that has been destroyed draws nothing.
enum class TextureId : std::uint32_t { none };
enum class Filter : std::uint8_t { nearest, smooth };
/// `multiply` darkens what is there by the colour; keep its alpha at 255.
enum class Blend : std::uint8_t { over, add, multiply };

struct Vertex {
    Vec at{};
    /// Multiplies the texture.
    Color color{};
    /// From 0 to 1 across the texture.
    Vec uv{};
};

struct DrawState {
    TextureId texture = TextureId::none;
    Blend blend = Blend::over;
    std::optional<Rect> clip{};
    bool operator==(const DrawState&) const = default;
};

/// Positions are in points, of which a dense display has fewer than pixels.
class Renderer {
public:
    virtual ~Renderer() = default;

    /// Of the window, in points.
    virtual Vec size() const = 0;
    /// Pixels to a point.
    virtual float density() const = 0;

    /// Transparent at first.
    virtual TextureId create_texture(int width, int height, Filter filter) = 0;
    /// The image must lie within the texture.
    virtual void update_texture(TextureId texture, int x, int y, const Image& image) = 0;
    virtual void destroy_texture(TextureId texture) = 0;

    virtual void begin_frame(Color background) = 0;
    /// Three vertices to a triangle.
    virtual void draw(const DrawState& state, std::span<const Vertex> vertices) = 0;
    /// What has been drawn since `begin_frame`, in pixels. Call it before `end_frame`.
    virtual Image capture() = 0;
    /// Shows the frame, and may wait for the display.
    virtual void end_frame() = 0;
};

}  // namespace strake::game
