#include "game/art/sprites.hpp"

#include <cmath>
#include <utility>

#include <strake/text.hpp>

#include "game/frontend/png_size.hpp"

namespace strake::game {
namespace {

/// Of the decoded images, and again of the atlas: 512 MiB each.
constexpr std::size_t max_sprite_pixels = std::size_t{128} << 20U;

int whole_pixels(float length) {
    return length >= 0 && length < 1e6F ? static_cast<int>(std::lround(length)) : -1;
}

Image chequers() {
    constexpr int side = 24;
    Image image = Image::filled(side, side, Color::rgb(0xff00ff));
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            if (((x / 6) + (y / 6)) % 2 == 1) image.at(x, y) = Color::rgb(0x200020);
        }
    }
    return image;
}

Image soft_disc() {
    constexpr int side = 128;
    Image image = Image::filled(side, side, {});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const double out = std::hypot((2 * x) + 1 - side, (2 * y) + 1 - side) / side;
            const double near = std::max(1 - out, 0.0);
            image.at(x, y).a = static_cast<std::uint8_t>(255 * near * near * (3 - (2 * near)));
        }
    }
    return image;
}

}  // namespace

Sprites::Sprites(Frontend& frontend, const GameFiles& files, Warnings& warnings)
    : frontend_(frontend),
      files_(files),
      warnings_(warnings),
      atlas_(frontend.renderer(), max_sprite_pixels) {
    clear();
}

void Sprites::clear() {
    sources_.clear();
    source_pixels_ = 0;
    atlas_.clear();
    placeholder_ = atlas_.add(chequers()).value_or(Sprite{});
    placeholder_.placeholder = true;
    glow_ = atlas_.add(soft_disc()).value_or(Sprite{});
    glow_.anchor = glow_.size / 2;
}

Sprites::Source& Sprites::keep(std::string_view path, std::optional<Image> image) {
    Source& entry = sources_[std::string{path}];
    source_pixels_ -= entry.image.pixels.size();
    entry = {};
    if (!image) {
        warnings_.warn(cat(path, ": not a PNG image, a damaged one, or one of over ",
                           max_sheet_side, " pixels a side or ", max_sheet_pixels, " in all"));
    } else if (source_pixels_ + image->pixels.size() > max_sprite_pixels) {
        warnings_.warn(cat(path, ": there is no room for more images"));
    } else {
        source_pixels_ += image->pixels.size();
        entry.image = std::move(*image);
    }
    return entry;
}

Sprites::Source& Sprites::source(std::string_view path) {
    if (const auto known = sources_.find(path); known != sources_.end()) return known->second;
    if (const auto bytes = files_.read(path)) return keep(path, frontend_.decode_image(*bytes));
    warnings_.warn(files_.why_unread(path, "image"));
    return sources_[std::string{path}];
}

void Sprites::provide(std::string_view path, std::string_view bytes) {
    keep(path, frontend_.decode_image(bytes));
}

void Sprites::provide(std::string_view path, Image image) {
    keep(path, std::move(image));
}

Vec Sprites::size_of(std::string_view path) {
    const Image& whole = source(path).image;
    return {static_cast<float>(whole.width), static_cast<float>(whole.height)};
}

Sprite Sprites::image(std::string_view path) {
    const Vec size = size_of(path);
    return size == Vec{} ? placeholder() : cut(path, Rect::at({}, size));
}

Sprite Sprites::cut(std::string_view path, Rect part) {
    Source& from = source(path);
    if (from.image.pixels.empty()) return placeholder(part.size());
    const std::array key{whole_pixels(part.x), whole_pixels(part.y), whole_pixels(part.width),
                         whole_pixels(part.height)};
    if (const auto known = from.parts.find(key); known != from.parts.end()) return known->second;

    const auto [left, top, width, height] = key;
    if (left < 0 || top < 0 || width < 1 || height < 1 || left + width > from.image.width ||
        top + height > from.image.height) {
        warnings_.warn(cat(path, ": a frame or tile lies outside its ", from.image.width, " by ",
                           from.image.height, " pixels"));
        return from.parts[key] = placeholder(part.size());
    }
    if (std::max(width, height) > max_image_side) {
        warnings_.warn(cat(path, ": what is drawn in one piece may have at most ", max_image_side,
                           " pixels a side"));
        return from.parts[key] = placeholder(part.size());
    }
    Image piece = Image::filled(width, height, {});
    for (int y = 0; y < height; ++y) {
        std::copy_n(&from.image.at(left, top + y), width, &piece.at(0, y));
    }
    const auto packed = atlas_.add(piece);
    if (!packed) warnings_.warn(cat(path, ": there is no room for more images"));
    return from.parts[key] = packed.value_or(placeholder(part.size()));
}

Sprite Sprites::frame(std::string_view path, Vec size, int index) {
    if (size == Vec{}) return image(path);
    const int columns = std::max(source(path).image.width / std::max(whole_pixels(size.x), 1), 1);
    const int row = index / columns;
    const Vec corner{static_cast<float>(index % columns) * size.x,
                     static_cast<float>(row) * size.y};
    return cut(path, Rect::at(corner, size));
}

Sprite Sprites::placeholder(Vec size) {
    Sprite sprite = placeholder_;
    if (whole_pixels(size.x) > 0 && whole_pixels(size.y) > 0) sprite.size = size;
    return sprite;
}

Sprite Sprites::glow() {
    return glow_;
}

bool Sprites::covers(const Sprite& sprite, Vec point) const {
    return atlas_.covers(sprite, point + sprite.anchor);
}

}  // namespace strake::game
