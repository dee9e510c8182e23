// The machine as the client sees it: a window, input, sound, and decoders of files.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/frontend/input.hpp"
#include "game/frontend/renderer.hpp"

namespace strake::game {

/// In pixels.
struct Glyph {
    /// White, with the shape in its alpha. Empty for a space.
    Image image{};
    /// From the pen, at the top of the line, to the image's corner.
    Vec offset{};
    float advance = 0;
};

/// A font at any size, which is in pixels.
class Typeface {
public:
    virtual ~Typeface() = default;
    virtual bool has(char32_t character) = 0;
    /// The font's own box for a character that it lacks.
    virtual Glyph glyph(char32_t character, int size) = 0;
    virtual float kerning(char32_t before, char32_t after, int size) = 0;
    virtual float line_height(int size) = 0;
};

/// A decoded sound. Destroying it stops it.
class Clip {
public:
    virtual ~Clip() = default;
    /// `volume` is from 0 to 1, and `pan` from -1 on the left to 1 on the right.
    virtual void play(float volume, float pan) = 0;
};

/// For one thread. It outlives the typefaces and clips that it makes.
class Frontend {
public:
    virtual ~Frontend() = default;

    virtual Renderer& renderer() = 0;
    /// What has happened since the last call.
    virtual std::vector<InputEvent> poll() = 0;
    virtual void set_title(const std::string& title) = 0;
    virtual void set_fullscreen(bool on) = 0;
    virtual std::string clipboard() = 0;

    /// From a PNG. Nothing if it is damaged, or over the limits in png_size.hpp.
    virtual std::optional<Image> decode_image(std::string_view bytes) = 0;
    /// From a TrueType or OpenType file. Null if it is damaged.
    virtual std::unique_ptr<Typeface> decode_typeface(std::string bytes) = 0;
    /// DejaVu Sans. Null if the system has none.
    virtual std::unique_ptr<Typeface> system_typeface(bool bold) = 0;
    /// From a WAV or Ogg Vorbis file. Null if it is damaged; silent if there is no sound device.
    virtual std::unique_ptr<Clip> decode_clip(std::string_view name, std::string_view bytes) = 0;
    /// Refuses with `unwritable`.
    virtual void save_png(const Image& image, const std::string& path) = 0;
};

}  // namespace strake::game
