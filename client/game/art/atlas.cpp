#include "game/art/atlas.hpp"

#include <algorithm>
#include <cmath>

namespace strake::game {
namespace {

/// With its edges repeated once, as far as the largest texture has room for that.
Image with_rim(const Image& image) {
    Image rimmed = Image::filled(std::min(image.width + 2, max_image_side),
                                 std::min(image.height + 2, max_image_side), {});
    const int left = (rimmed.width - image.width) / 2;
    const int top = (rimmed.height - image.height) / 2;
    for (int y = 0; y < rimmed.height; ++y) {
        for (int x = 0; x < rimmed.width; ++x) {
            rimmed.at(x, y) = image.at(std::clamp(x - left, 0, image.width - 1),
                                       std::clamp(y - top, 0, image.height - 1));
        }
    }
    return rimmed;
}

Vec in_floats(int x, int y) {
    return {static_cast<float>(x), static_cast<float>(y)};
}

Rect inked_part(const Image& image) {
    int left = image.width;
    int top = image.height;
    int right = 0;
    int bottom = 0;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (image.at(x, y).a == 0) continue;
            left = std::min(left, x);
            top = std::min(top, y);
            right = std::max(right, x + 1);
            bottom = y + 1;
        }
    }
    return right == 0 ? Rect{}
                      : Rect::at(in_floats(left, top), in_floats(right - left, bottom - top));
}

}  // namespace

Sprite Sprite::part(const Rect& box) const {
    const Vec texel{uv.width / size.x, uv.height / size.y};
    const float left = mirrored ? size.x - box.right() : box.x;
    Sprite made = *this;
    made.uv = {uv.x + (left * texel.x), uv.y + (box.y * texel.y), box.width * texel.x,
               box.height * texel.y};
    made.size = box.size();
    made.anchor = anchor - box.corner();
    made.inked = inked.intersection(box).moved(Vec{} - box.corner());
    return made;
}

Sprite Sprite::trimmed() const {
    return placeholder || inked.empty() ? *this : part(inked);
}

Atlas::Atlas(Renderer& renderer, std::size_t max_pixels)
    : renderer_(renderer), max_pixels_(max_pixels) {}

Atlas::Shelf* Atlas::find_room(Page& page, int width, int height) {
    if (width > page.width) return nullptr;
    Shelf* best = nullptr;
    for (Shelf& shelf : page.shelves) {
        const bool fits = shelf.height >= height && shelf.used + width <= page.width;
        if (fits && (best == nullptr || shelf.height < best->height)) best = &shelf;
    }
    if (best != nullptr && best->height <= height * 3 / 2) return best;
    // The lowest shelf may grow, or else each image that is a little taller would start a new one.
    Shelf& lowest = page.shelves.back();
    const bool is_near = lowest.height < height && height <= lowest.height * 3 / 2;
    if (is_near && lowest.used + width <= page.width && lowest.top + height <= page.height) {
        lowest.height = height;
        return &lowest;
    }
    const int top = lowest.top + lowest.height;
    if (top + height <= page.height) {
        page.shelves.push_back({.top = top, .height = height});
        return &page.shelves.back();
    }
    return best;
}

Sprite Atlas::place(Page& page, Shelf& shelf, const Image& image) {
    const Image rimmed = with_rim(image);
    renderer_.update_texture(page.texture, shelf.used, shelf.top, rimmed);
    const int left = shelf.used + ((rimmed.width - image.width) / 2);
    const int top = shelf.top + ((rimmed.height - image.height) / 2);
    shelf.used += rimmed.width;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const int index = ((top + y) * page.width) + left + x;
            page.opaque[static_cast<std::size_t>(index)] = image.at(x, y).a >= 128;
        }
    }
    const Vec whole = in_floats(page.width, page.height);
    const Vec corner = in_floats(left, top);
    const Vec size = in_floats(image.width, image.height);
    return {.texture = page.texture,
            .uv = {corner.x / whole.x, corner.y / whole.y, size.x / whole.x, size.y / whole.y},
            .size = size,
            .inked = inked_part(image)};
}

std::optional<Sprite> Atlas::add(const Image& image) {
    if (image.pixels.empty() || std::max(image.width, image.height) > max_image_side) return {};
    const int width = std::min(image.width + 2, max_image_side);
    const int height = std::min(image.height + 2, max_image_side);
    for (Page& page : pages_) {
        if (Shelf* shelf = find_room(page, width, height)) return place(page, *shelf, image);
    }
    Page page{.width = std::max(width, page_side), .height = std::max(height, page_side)};
    const int area = page.width * page.height;
    if (pixels_ + static_cast<std::size_t>(area) > max_pixels_) return {};
    page.texture = renderer_.create_texture(page.width, page.height, Filter::nearest);
    page.opaque.resize(static_cast<std::size_t>(area));
    page.shelves.push_back({.height = height});
    pixels_ += page.opaque.size();
    pages_.push_back(std::move(page));
    return place(pages_.back(), pages_.back().shelves.back(), image);
}

bool Atlas::covers(const Sprite& sprite, Vec point) const {
    const auto page = std::ranges::find(pages_, sprite.texture, &Page::texture);
    if (page == pages_.end() || !Rect::at({}, sprite.size).contains(point)) return false;
    if (sprite.placeholder) return true;
    const int column = static_cast<int>(point.x);
    const int across = sprite.mirrored ? static_cast<int>(sprite.size.x) - 1 - column : column;
    const Vec whole = in_floats(page->width, page->height);
    const auto left = static_cast<int>(std::lround(sprite.uv.x * whole.x));
    const auto top = static_cast<int>(std::lround(sprite.uv.y * whole.y));
    const int index = ((top + static_cast<int>(point.y)) * page->width) + left + across;
    const auto at = static_cast<std::size_t>(index);
    return at < page->opaque.size() && page->opaque[at];
}

void Atlas::clear() {
    for (const Page& page : pages_) renderer_.destroy_texture(page.texture);
    pages_.clear();
    pixels_ = 0;
}

}  // namespace strake::game
