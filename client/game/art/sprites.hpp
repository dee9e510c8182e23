// Images and sheets from the game's files.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "game/art/atlas.hpp"
#include "game/art/game_files.hpp"
#include "game/frontend/frontend.hpp"

namespace strake::game {

/// Each piece is read and packed when it is first asked for. What is missing or damaged, or lies
/// outside its image, gives a placeholder and one warning. Anchors are at the top left.
class Sprites {
public:
    Sprites(Frontend& frontend, const GameFiles& files, Warnings& warnings);

    Sprite image(std::string_view path);
    /// A part of an image, in pixels, such as a tile. Its placeholder has the same size.
    Sprite cut(std::string_view path, Rect part);
    /// Of a sheet whose frames have this size, counted from 0 in reading order.
    Sprite frame(std::string_view path, Vec size, int index);
    /// Makes a PNG that is not among the game's files stand for `path`, until `Art::open`.
    void provide(std::string_view path, std::string_view bytes);
    /// Likewise for pixels, which also take the place of a file.
    void provide(std::string_view path, Image image);
    /// Zero if it cannot be read.
    Vec size_of(std::string_view path);
    /// A chequered square.
    Sprite placeholder(Vec size = {24, 24});
    /// A white disc that fades out from its middle, where its anchor is: for glows and shadows.
    Sprite glow();
    /// For hit tests: whether the sprite is mostly opaque at a point, measured from its anchor.
    bool covers(const Sprite& sprite, Vec point) const;
    void clear();

private:
    struct Source {
        /// Empty if it cannot be read.
        Image image;
        std::map<std::array<int, 4>, Sprite> parts;
    };

    Source& source(std::string_view path);
    Source& keep(std::string_view path, std::optional<Image> image);

    Frontend& frontend_;
    const GameFiles& files_;
    Warnings& warnings_;
    Atlas atlas_;
    std::map<std::string, Source, std::less<>> sources_;
    std::size_t source_pixels_ = 0;
    Sprite placeholder_;
    Sprite glow_;
};

}  // namespace strake::game
