#include "sdl/sdl_typeface.hpp"

#include <filesystem>
#include <map>
#include <utility>

#include <SDL_ttf.h>

#include <strake/failure.hpp>
#include <strake/files.hpp>

#include "sdl/sdl_renderer.hpp"

namespace strake::game {
namespace {

/// Without the clear rows and columns round it.
Glyph trimmed(const Image& line, Vec offset) {
    SDL_Rect ink{};
    for (int y = 0; y < line.height; ++y) {
        for (int x = 0; x < line.width; ++x) {
            const SDL_Rect pixel{x, y, 1, 1};
            if (line.at(x, y).a != 0) SDL_UnionRect(&ink, &pixel, &ink);
        }
    }
    Glyph glyph{Image::filled(ink.w, ink.h, {}),
                offset + Vec{static_cast<float>(ink.x), static_cast<float>(ink.y)}};
    for (int y = 0; y < ink.h; ++y) {
        for (int x = 0; x < ink.w; ++x) glyph.image.at(x, y).a = line.at(ink.x + x, ink.y + y).a;
    }
    return glyph;
}

class SdlTypeface final : public Typeface {
public:
    explicit SdlTypeface(std::string bytes) : bytes_(std::move(bytes)) {}

    bool is_sound() { return at_size(any_size) != nullptr; }

    bool has(char32_t character) override {
        TTF_Font* font = at_size(any_size);
        return font != nullptr && TTF_GlyphIsProvided32(font, character) != 0;
    }

    Glyph glyph(char32_t character, int size) override {
        TTF_Font* font = at_size(size);
        int left = 0;
        int top = 0;
        int advance = 0;
        if (font == nullptr ||
            TTF_GlyphMetrics32(font, character, &left, nullptr, nullptr, &top, &advance) != 0) {
            return {};
        }
        Glyph glyph;
        if (const Surface line{TTF_RenderGlyph32_Blended(font, character, {255, 255, 255, 255})}) {
            // SDL_ttf moves a glyph that reaches left of the pen, or above the line, into the
            // image.
            glyph = trimmed(image_of(*line),
                            {static_cast<float>(std::min(left, 0)),
                             static_cast<float>(std::min(TTF_FontAscent(font) - top, 0))});
        }
        glyph.advance = static_cast<float>(advance);
        return glyph;
    }

    float kerning(char32_t before, char32_t after, int size) override {
        TTF_Font* font = at_size(size);
        if (font == nullptr) return 0;
        return static_cast<float>(TTF_GetFontKerningSizeGlyphs32(font, before, after));
    }

    float line_height(int size) override {
        TTF_Font* font = at_size(size);
        return static_cast<float>(font == nullptr ? size : TTF_FontLineSkip(font));
    }

private:
    static constexpr int any_size = 14;
    static constexpr std::size_t max_sizes = 32;

    TTF_Font* at_size(int size) {
        if (const auto found = sizes_.find(size); found != sizes_.end()) return found->second.get();
        if (sizes_.size() == max_sizes) sizes_.clear();
        TTF_Font* font = TTF_OpenFontRW(stream_of(bytes_), 1, std::max(size, 1));
        if (font != nullptr) TTF_SetFontHinting(font, TTF_HINTING_LIGHT);
        sizes_[size].reset(font);
        return font;
    }

    std::string bytes_;
    std::map<int, Owned<TTF_Font, TTF_CloseFont>> sizes_;
};

}  // namespace

std::unique_ptr<Typeface> open_typeface(std::string bytes) {
    auto face = std::make_unique<SdlTypeface>(std::move(bytes));
    if (!face->is_sound()) return nullptr;
    return face;
}

std::unique_ptr<Typeface> open_system_typeface(bool bold) {
    constexpr std::size_t max_font_bytes = std::size_t{16} << 20U;
    // Where Debian, Fedora, Arch, Alpine and openSUSE keep it.
    for (const char* folder :
         {"truetype/dejavu", "dejavu-sans-fonts", "TTF", "dejavu", "truetype"}) {
        const std::string path =
            cat("/usr/share/fonts/", folder, "/DejaVuSans", bold ? "-Bold" : "", ".ttf");
        std::error_code absent;
        if (std::filesystem::exists(path, absent)) {
            return open_typeface(read_file(path, max_font_bytes));
        }
    }
    return nullptr;
}

}  // namespace strake::game
