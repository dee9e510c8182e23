// Points, rectangles and colours. X grows to the right and y downwards.
#pragma once

#include <algorithm>
#include <cstdint>

namespace strake::game {

struct Vec {
    float x = 0;
    float y = 0;

    friend constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec operator*(Vec a, float factor) { return {a.x * factor, a.y * factor}; }
    friend constexpr Vec operator/(Vec a, float divisor) { return {a.x / divisor, a.y / divisor}; }
    bool operator==(const Vec&) const = default;
};

struct Rect {
    float x = 0;
    float y = 0;
    float width = 0;
    float height = 0;

    static constexpr Rect at(Vec corner, Vec size) { return {corner.x, corner.y, size.x, size.y}; }
    constexpr Vec corner() const { return {x, y}; }
    constexpr Vec size() const { return {width, height}; }
    constexpr Vec centre() const { return corner() + size() / 2; }
    constexpr float right() const { return x + width; }
    constexpr float bottom() const { return y + height; }
    constexpr bool empty() const { return !(width > 0) || !(height > 0); }
    constexpr bool contains(Vec point) const {
        return point.x >= x && point.x < right() && point.y >= y && point.y < bottom();
    }
    /// Smaller by `margin` on each side, or larger if that is negative.
    constexpr Rect inset(float margin) const {
        return {x + margin, y + margin, width - (2 * margin), height - (2 * margin)};
    }
    constexpr Rect moved(Vec by) const { return at(corner() + by, size()); }
    constexpr Rect intersection(const Rect& other) const {
        const float left = std::max(x, other.x);
        const float top = std::max(y, other.y);
        return {left, top, std::max(std::min(right(), other.right()) - left, 0.0F),
                std::max(std::min(bottom(), other.bottom()) - top, 0.0F)};
    }
    constexpr bool overlaps(const Rect& other) const { return !intersection(other).empty(); }
    bool operator==(const Rect&) const = default;
};

/// Alpha is not premultiplied. The default, opaque white, tints nothing.
struct Color {
    std::uint8_t r = 255;
    std::uint8_t g = 255;
    std::uint8_t b = 255;
    std::uint8_t a = 255;

    /// `Color::rgb(0xff8800)`
    static constexpr Color rgb(std::uint32_t hex, std::uint8_t alpha = 255) {
        return {static_cast<std::uint8_t>(hex >> 16U), static_cast<std::uint8_t>(hex >> 8U),
                static_cast<std::uint8_t>(hex), alpha};
    }
    /// With its alpha multiplied by `share`, which is kept between 0 and 1.
    constexpr Color faded(float share) const { return mixed({r, g, b, 0}, 1 - share); }
    /// Itself at 0 and `other` at 1.
    constexpr Color mixed(Color other, float share) const {
        const int part = share > 0 ? static_cast<int>(std::min(share, 1.0F) * 256) : 0;
        const auto mix = [part](int from, int to) {
            return static_cast<std::uint8_t>(((from * (256 - part)) + (to * part) + 128) / 256);
        };
        return {mix(r, other.r), mix(g, other.g), mix(b, other.b), mix(a, other.a)};
    }
    bool operator==(const Color&) const = default;
};

/// Channel by channel, alpha too.
constexpr Color tinted(Color one, Color other) {
    const auto times = [](int a, int b) { return static_cast<std::uint8_t>(a * b / 255); };
    return {times(one.r, other.r), times(one.g, other.g), times(one.b, other.b),
            times(one.a, other.a)};
}

}  // namespace strake::game
