#include "game/art/fonts.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include <strake/text.hpp>

namespace strake::game {
namespace {

using Letter = TextLayout::Letter;

constexpr std::size_t max_glyph_pixels = std::size_t{8} << 20U;
constexpr std::size_t max_glyphs = 50'000;
constexpr float max_font_pixels = 256;
constexpr char32_t ellipsis = U'…';

/// The shape grown by `rim` pixels.
Image thickened(const Image& shape, int rim) {
    Image grown =
        Image::filled(shape.width + (2 * rim), shape.height + (2 * rim), {255, 255, 255, 0});
    const auto stamp = [&](int left, int top) {
        for (int y = 0; y < shape.height; ++y) {
            for (int x = 0; x < shape.width; ++x) {
                std::uint8_t& alpha = grown.at(left + x, top + y).a;
                alpha = std::max(alpha, shape.at(x, y).a);
            }
        }
    };
    for (int top = 0; top <= 2 * rim; ++top) {
        for (int left = 0; left <= 2 * rim; ++left) stamp(left, top);
    }
    return grown;
}

float width_of(std::span<const Letter> line) {
    return line.empty() ? 0 : line.back().at.x + line.back().advance - line.front().at.x;
}

/// Takes the first line off `rest`, and whatever it was broken at.
std::span<const Letter> take_line(std::span<const Letter>& rest, float wrap) {
    std::size_t end = 0;
    std::size_t last_space = 0;
    for (; end < rest.size() && rest[end].character != U'\n'; ++end) {
        if (rest[end].character == U' ') {
            last_space = end;
        } else if (wrap > 0 && end > 0 && width_of(rest.first(end + 1)) > wrap) {
            auto line = rest.first(last_space > 0 ? last_space : end);
            rest = rest.subspan(last_space > 0 ? last_space + 1 : end);
            while (!line.empty() && line.back().character == U' ')
                line = line.first(line.size() - 1);
            return line;
        }
    }
    const auto line = rest.first(end);
    rest = rest.subspan(std::min(end + 1, rest.size()));
    return line;
}

void cut_short(std::vector<Letter>& line, float width, float ellipsis_width) {
    Letter last = line.back();
    while (!line.empty() && width_of(line) + ellipsis_width > width) {
        last = line.back();
        line.pop_back();
    }
    line.push_back({ellipsis, last.at, ellipsis_width, last.color});
}

float share_left_of_origin(Align align) {
    if (align == Align::left) return 0;
    return align == Align::centre ? 0.5F : 1;
}

}  // namespace

Fonts::Fonts(Frontend& frontend, Warnings& warnings)
    : frontend_(frontend), warnings_(warnings), atlas_(frontend.renderer(), max_glyph_pixels) {}

void Fonts::open(const GameFiles& files, const std::string& regular, const std::string& bold) {
    using Face = std::shared_ptr<Typeface>;
    const auto load = [&](const std::string& path) -> Face {
        if (path.empty()) return nullptr;
        auto bytes = files.read(path);
        Face face = bytes ? frontend_.decode_typeface(std::move(*bytes)) : nullptr;
        if (!face)
            warnings_.warn(cat(path, ": the font is missing or damaged", files.hint_on(path)));
        return face;
    };
    const Face own = load(regular);
    const Face system = frontend_.system_typeface(false);
    faces_[false] = {own, system};
    faces_[true] = {load(bold), own, frontend_.system_typeface(true), system};
    for (auto& [is_bold, faces] : faces_) std::erase(faces, nullptr);
    if (!system) warnings_.warn("DejaVu Sans is not installed; Debian has it in fonts-dejavu-core");
    full_ = true;
    tidy();
}

void Fonts::tidy() {
    if (!full_ && entries_.size() < max_glyphs) return;
    entries_.clear();
    atlas_.clear();
    full_ = false;
}

int Fonts::pixel_size(const TextStyle& style) const {
    const float pixels = style.size * frontend_.renderer().density();
    return pixels > 2 ? static_cast<int>(std::lround(std::min(pixels, max_font_pixels))) : 2;
}

Typeface* Fonts::face_for(char32_t character, bool bold) const {
    const auto faces = faces_.find(bold);
    if (faces == faces_.end() || faces->second.empty()) return nullptr;
    for (const auto& face : faces->second) {
        if (face->has(character)) return face.get();
    }
    return faces->second.front().get();
}

Fonts::Entry& Fonts::entry(char32_t character, const TextStyle& style) {
    const int size = pixel_size(style);
    const std::uint64_t key = std::uint64_t{character} << 32U |
                              static_cast<std::uint64_t>(size) << 1U | (style.bold ? 1U : 0U);
    const auto [found, is_new] = entries_.try_emplace(key);
    Entry& made = found->second;
    if (is_new) {
        made.face = face_for(character, style.bold);
        if (made.face != nullptr) made.advance = made.face->glyph(character, size).advance;
    }
    return made;
}

const Sprite& Fonts::sprite(char32_t character, const TextStyle& style, bool outline) {
    Entry& known = entry(character, style);
    std::optional<Sprite>& slot = outline ? known.outline : known.fill;
    if (slot) return *slot;
    if (known.face == nullptr) return slot.emplace();
    Glyph glyph = known.face->glyph(character, pixel_size(style));
    if (glyph.image.pixels.empty()) return slot.emplace();
    if (outline) {
        const float rim = std::max(std::round(frontend_.renderer().density()), 1.0F);
        glyph.image = thickened(glyph.image, static_cast<int>(rim));
        glyph.offset = glyph.offset - Vec{rim, rim};
    }
    const auto packed = atlas_.add(glyph.image);
    full_ = full_ || !packed;
    Sprite& made = slot.emplace(packed.value_or(Sprite{}));
    made.anchor = Vec{} - glyph.offset;
    return made;
}

float Fonts::line_height(const TextStyle& style) {
    Typeface* face = entry(U' ', style).face;
    if (face == nullptr) return style.size;
    return face->line_height(pixel_size(style)) / frontend_.renderer().density();
}

std::vector<Letter> Fonts::letters_of(const Text& text, const TextStyle& style) {
    std::vector<Letter> letters;
    const int size = pixel_size(style);
    const Typeface* face_before = nullptr;
    float pen = 0;
    for (const Text::Run& run : text.runs()) {
        for (std::string_view rest = run.text; !rest.empty();) {
            char32_t character = take_character(rest);
            if (character == U'\t') character = U' ';
            const bool control = character < U' ' || (character >= 0x7f && character < 0xa0);
            if (control && character != U'\n') continue;
            const Entry& glyph = entry(control ? U' ' : character, style);
            if (glyph.face != nullptr && glyph.face == face_before) {
                pen += glyph.face->kerning(letters.back().character, character, size);
            }
            letters.push_back({character, {pen, 0}, glyph.advance, run.color});
            pen += glyph.advance;
            face_before = glyph.face;
        }
    }
    return letters;
}

TextLayout Fonts::lay_out(const Text& text, const TextStyle& style) {
    const float density = frontend_.renderer().density();
    const float height = line_height(style);
    // So that a text fits the width that it was measured to have, despite rounding.
    constexpr float slack = 0.01F;
    const std::vector<Letter> letters = letters_of(text, style);
    TextLayout layout;
    layout.letters.reserve(letters.size());
    std::span<const Letter> rest = letters;
    do {
        auto line = take_line(rest, style.wrap > 0 ? (style.wrap * density) + slack : 0);
        std::vector<Letter> shortened;
        if (style.clip > 0 && width_of(line) > (style.clip * density) + slack) {
            shortened.assign(line.begin(), line.end());
            cut_short(shortened, style.clip * density, entry(ellipsis, style).advance);
            line = shortened;
        }
        const float shift = std::round(width_of(line) * share_left_of_origin(style.align));
        for (const Letter& letter : line) {
            const Vec at{(letter.at.x - line.front().at.x - shift) / density, layout.size.y};
            layout.letters.push_back(
                {letter.character, at, letter.advance / density, letter.color});
        }
        layout.size = {std::max(layout.size.x, width_of(line) / density), layout.size.y + height};
        ++layout.lines;
    } while (!rest.empty());
    return layout;
}

}  // namespace strake::game
