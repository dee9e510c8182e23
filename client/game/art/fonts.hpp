// Measuring and laying out text.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "game/art/atlas.hpp"
#include "game/art/game_files.hpp"
#include "game/art/text.hpp"
#include "game/frontend/frontend.hpp"

namespace strake::game {

enum class Align : std::uint8_t { left, centre, right };

struct TextStyle {
    /// In points.
    float size = 14;
    /// Its alpha fades the text's own colours and the outline too.
    Color color{};
    bool bold = false;
    /// Of each line, about the x at which the text is drawn.
    Align align = Align::left;
    /// Lines are broken to this width, at spaces where there are any. 0 breaks only at `\n`.
    float wrap = 0;
    /// If not 0, a line that is wider than this is cut short with an ellipsis.
    float clip = 0;
    /// A rim of one point.
    std::optional<Color> outline{};
};

/// In points, from where the text is drawn.
struct TextLayout {
    struct Letter {
        char32_t character = 0;
        Vec at{};
        float advance = 0;
        std::optional<Color> color{};
    };
    std::vector<Letter> letters;
    Vec size;
    int lines = 0;
};

/// The game's font, and the system's for whatever that lacks.
class Fonts {
public:
    Fonts(Frontend& frontend, Warnings& warnings);

    /// Either path may be empty.
    void open(const GameFiles& files, const std::string& regular, const std::string& bold);
    /// Empty text has no width, and the height of one line.
    Vec measure(const Text& text, const TextStyle& style) { return lay_out(text, style).size; }
    float line_height(const TextStyle& style);
    TextLayout lay_out(const Text& text, const TextStyle& style);
    /// In pixels, with its anchor at the pen. It has no texture if there is nothing to draw.
    const Sprite& sprite(char32_t character, const TextStyle& style, bool outline);
    /// Between frames: forgets the glyphs if there was no room for one.
    void tidy();

private:
    struct Entry {
        Typeface* face = nullptr;
        float advance = 0;
        std::optional<Sprite> fill{};
        std::optional<Sprite> outline{};
    };

    int pixel_size(const TextStyle& style) const;
    Typeface* face_for(char32_t character, bool bold) const;
    Entry& entry(char32_t character, const TextStyle& style);
    /// In pixels, on one line.
    std::vector<TextLayout::Letter> letters_of(const Text& text, const TextStyle& style);

    Frontend& frontend_;
    Warnings& warnings_;
    Atlas atlas_;
    /// By whether they are bold, the best first.
    std::map<bool, std::vector<std::shared_ptr<Typeface>>> faces_;
    std::unordered_map<std::uint64_t, Entry> entries_;
    bool full_ = false;
};

}  // namespace strake::game
