// Many small images in few textures, so that they can be drawn together.
#pragma once

#include <optional>
#include <vector>

#include "game/frontend/renderer.hpp"

namespace strake::game {

/// A piece of a texture. It is cheap to copy, and good until `Art::open`.
struct Sprite {
    TextureId texture = TextureId::none;
    /// From 0 to 1 across the texture.
    Rect uv{};
    /// In the image's pixels.
    Vec size{};
    /// The pixel, from the top left, that is put where the sprite is drawn.
    Vec anchor{};
    /// The part of it that is not clear, in the image's pixels.
    Rect inked{};
    bool mirrored = false;
    /// It stands in for an image that is missing or damaged.
    bool placeholder = false;

    /// What it covers when drawn at `at`.
    Rect bounds(Vec at, float scale = 1) const {
        return Rect::at(at - anchor * scale, size * scale);
    }
    /// What lies in a box within it, measured from its top left. The anchor stays on its pixel.
    Sprite part(const Rect& box) const;
    /// Without its clear margins, so that it draws the same but has tight bounds.
    Sprite trimmed() const;
    /// Flipped left to right about its anchor.
    Sprite flipped() const {
        Sprite other = *this;
        other.mirrored = !mirrored;
        other.anchor.x = size.x - anchor.x;
        other.inked.x = size.x - inked.right();
        return other;
    }
};

class Atlas {
public:
    static constexpr int page_side = 1024;

    /// It holds up to `max_pixels`, in pages that are made as they are needed.
    Atlas(Renderer& renderer, std::size_t max_pixels);
    Atlas(const Atlas&) = delete;
    Atlas& operator=(const Atlas&) = delete;
    ~Atlas() { clear(); }

    /// Nothing if the atlas is full or the image empty. Edges are repeated round the image, so
    /// that its neighbours never show at any zoom.
    std::optional<Sprite> add(const Image& image);
    /// Whether the sprite is mostly opaque at a point, measured from its top left.
    bool covers(const Sprite& sprite, Vec point) const;
    void clear();

private:
    struct Shelf {
        int top = 0;
        int height = 0;
        int used = 0;
    };
    struct Page {
        TextureId texture = TextureId::none;
        int width = 0;
        int height = 0;
        std::vector<Shelf> shelves{};
        std::vector<bool> opaque{};
    };

    static Shelf* find_room(Page& page, int width, int height);
    Sprite place(Page& page, Shelf& shelf, const Image& image);

    Renderer& renderer_;
    std::size_t max_pixels_;
    std::size_t pixels_ = 0;
    std::vector<Page> pages_;
};

}  // namespace strake::game
