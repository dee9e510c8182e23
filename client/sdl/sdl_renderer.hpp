// Triangles through SDL_RenderGeometry.
#pragma once

#include <unordered_map>

#include "game/frontend/renderer.hpp"
#include "sdl/sdl_owned.hpp"

namespace strake::game {

/// Empty if it cannot be converted.
Image image_of(SDL_Surface& surface);

class SdlRenderer final : public Renderer {
public:
    /// Falls back to software. Refuses with `no_display`.
    SdlRenderer(SDL_Window& window, float scale, bool software);

    bool accelerated() const { return accelerated_; }
    /// After the window has changed its size or its display.
    void measure();

    Vec size() const override { return size_; }
    float density() const override { return density_; }
    TextureId create_texture(int width, int height, Filter filter) override;
    void update_texture(TextureId texture, int x, int y, const Image& image) override;
    void destroy_texture(TextureId texture) override { textures_.erase(texture); }
    void begin_frame(Color background) override;
    void draw(const DrawState& state, std::span<const Vertex> vertices) override;
    Image capture() override;
    void end_frame() override { SDL_RenderPresent(renderer_.get()); }

private:
    SDL_Window& window_;
    float scale_;
    Owned<SDL_Renderer, SDL_DestroyRenderer> renderer_;
    bool accelerated_ = false;
    SDL_Point pixels_{};
    Vec size_;
    float density_ = 1;
    std::unordered_map<TextureId, Owned<SDL_Texture, SDL_DestroyTexture>> textures_;
    std::uint32_t last_texture_ = 0;
    std::vector<SDL_Vertex> vertices_;
};

}  // namespace strake::game
