// Art on the null frontend, with a folder of files to fill.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>

#include <strake/testing.hpp>

#include "game/art/art.hpp"
#include "game/frontend/null_frontend.hpp"

namespace strake::game {

class Studio : public ::testing::Test {
public:
    static constexpr Color black{0, 0, 0};

    void write_image(std::string_view path, const Image& image) const {
        folder.write(path, NullFrontend::encode(image));
    }
    /// Frames of 8 by 8. A pixel's red is its frame's number, and its green its column in that.
    void write_sheet(std::string_view path, int columns, int rows, std::uint8_t blue = 0) const {
        Image sheet = Image::filled(columns * 8, rows * 8, {});
        for (int y = 0; y < sheet.height; ++y) {
            for (int x = 0; x < sheet.width; ++x) {
                sheet.at(x, y) = {static_cast<std::uint8_t>((y / 8 * columns) + (x / 8)),
                                  static_cast<std::uint8_t>(x % 8), blue};
            }
        }
        write_image(path, sheet);
    }
    void describe(std::string_view yaml) {
        folder.write("art/game.yaml", yaml);
        art.open(folder.path());
    }

    /// One frame, on black.
    template <class Body>
    void paint(const Body& body) {
        art.canvas().begin_frame(black);
        body(art.canvas());
        art.canvas().end_frame();
    }
    Color pixel(float x, float y) { return frontend.renderer().color_at({x + 0.5F, y + 0.5F}); }
    /// The colour that its top left pixel has when drawn.
    Color corner_of(const Sprite& sprite) {
        paint([&](Canvas& canvas) { canvas.sprite(sprite, sprite.anchor); });
        return pixel(0, 0);
    }

    strake::testing::TempFolder folder;
    NullFrontend frontend;
    std::vector<std::string> warnings;
    Art art{frontend, [this](const std::string& message) { warnings.push_back(message); }};
};

}  // namespace strake::game
