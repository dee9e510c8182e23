#include "sdl/sdl_renderer.hpp"

#include <cmath>

#include <strake/failure.hpp>

namespace strake::game {
namespace {

static_assert(sizeof(Color) == 4);

int pitch_of(const Image& image) {
    return image.width * 4;
}

SDL_BlendMode mode_of(Blend blend) {
    if (blend == Blend::multiply) return SDL_BLENDMODE_MOD;
    return blend == Blend::add ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND;
}

SDL_Rect pixels_of(const Rect& box, float density) {
    const auto whole = [&](float points) {
        return static_cast<int>(std::lround(points * density));
    };
    return {whole(box.x), whole(box.y), whole(box.right()) - whole(box.x),
            whole(box.bottom()) - whole(box.y)};
}

}  // namespace

Image image_of(SDL_Surface& surface) {
    const Surface plain{SDL_ConvertSurfaceFormat(&surface, SDL_PIXELFORMAT_RGBA32, 0)};
    if (!plain) return {};
    Image image = Image::filled(plain->w, plain->h, {});
    SDL_ConvertPixels(plain->w, plain->h, SDL_PIXELFORMAT_RGBA32, plain->pixels, plain->pitch,
                      SDL_PIXELFORMAT_RGBA32, image.pixels.data(), pitch_of(image));
    return image;
}

SdlRenderer::SdlRenderer(SDL_Window& window, float scale, bool software)
    : window_(window), scale_(scale) {
    if (!software) {
        renderer_.reset(
            SDL_CreateRenderer(&window, -1, SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC));
    }
    if (!renderer_) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
        renderer_.reset(SDL_CreateRenderer(&window, -1, SDL_RENDERER_SOFTWARE));
    }
    if (!renderer_) refuse("no_display", "cannot draw in the window: ", SDL_GetError());
    SDL_RendererInfo info{};
    SDL_GetRendererInfo(renderer_.get(), &info);
    accelerated_ = (info.flags & SDL_RENDERER_ACCELERATED) != 0;
    measure();
}

void SdlRenderer::measure() {
    int width = 0;
    SDL_GetWindowSize(&window_, &width, nullptr);
    SDL_GetRendererOutputSize(renderer_.get(), &pixels_.x, &pixels_.y);
    pixels_ = {std::max(pixels_.x, 1), std::max(pixels_.y, 1)};
    density_ = scale_ * static_cast<float>(pixels_.x) / static_cast<float>(std::max(width, 1));
    size_ = Vec{static_cast<float>(pixels_.x), static_cast<float>(pixels_.y)} / density_;
}

TextureId SdlRenderer::create_texture(int width, int height, Filter filter) {
    const TextureId id{++last_texture_};
    // The format that every renderer has, and that software draws fastest.
    SDL_Texture* texture = SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_ARGB8888,
                                             SDL_TEXTUREACCESS_STATIC, width, height);
    if (texture == nullptr) {
        refuse("no_texture", "cannot make a texture of ", width, " by ", height, ": ",
               SDL_GetError());
    }
    textures_[id].reset(texture);
    SDL_SetTextureScaleMode(texture,
                            filter == Filter::smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    const Image clear = Image::filled(width, height, {0, 0, 0, 0});
    SDL_UpdateTexture(texture, nullptr, clear.pixels.data(), pitch_of(clear));
    return id;
}

void SdlRenderer::update_texture(TextureId texture, int x, int y, const Image& image) {
    const auto found = textures_.find(texture);
    if (found == textures_.end() || image.pixels.empty()) return;
    std::vector<std::uint32_t> converted(image.pixels.size());
    SDL_ConvertPixels(image.width, image.height, SDL_PIXELFORMAT_RGBA32, image.pixels.data(),
                      pitch_of(image), SDL_PIXELFORMAT_ARGB8888, converted.data(), pitch_of(image));
    const SDL_Rect box{x, y, image.width, image.height};
    SDL_UpdateTexture(found->second.get(), &box, converted.data(), pitch_of(image));
}

void SdlRenderer::begin_frame(Color background) {
    SDL_RenderSetClipRect(renderer_.get(), nullptr);
    SDL_SetRenderDrawColor(renderer_.get(), background.r, background.g, background.b, 255);
    SDL_RenderClear(renderer_.get());
}

void SdlRenderer::draw(const DrawState& state, std::span<const Vertex> vertices) {
    SDL_Texture* texture = nullptr;
    if (state.texture == TextureId::none) {
        SDL_SetRenderDrawBlendMode(renderer_.get(), mode_of(state.blend));
    } else {
        const auto found = textures_.find(state.texture);
        if (found == textures_.end()) return;
        texture = found->second.get();
        SDL_SetTextureBlendMode(texture, mode_of(state.blend));
    }
    const SDL_Rect clip = pixels_of(state.clip.value_or(Rect::at({}, size_)), density_);
    // SDL would take an empty one for none.
    if (clip.w <= 0 || clip.h <= 0) return;
    SDL_RenderSetClipRect(renderer_.get(), state.clip ? &clip : nullptr);

    // Software cuts positions off, so one that is meant to be whole must not come out just below.
    const float nudge = accelerated_ ? 0 : 1.0F / 64;
    vertices_.clear();
    for (const auto& [at, color, uv] : vertices) {
        // SDL drops the whole batch for one uv that is out of range.
        vertices_.push_back({{(at.x * density_) + nudge, (at.y * density_) + nudge},
                             {color.r, color.g, color.b, color.a},
                             {std::clamp(uv.x, 0.0F, 1.0F), std::clamp(uv.y, 0.0F, 1.0F)}});
    }
    // Software fills two plain triangles that make a rectangle as one, and then forgets the blend.
    const bool singly = !accelerated_ && texture == nullptr && state.blend != Blend::over;
    const std::size_t step = singly ? 3 : vertices_.size();
    for (std::size_t first = 0; first + 3 <= vertices_.size(); first += step) {
        SDL_RenderGeometry(renderer_.get(), texture, &vertices_[first], static_cast<int>(step),
                           nullptr, 0);
    }
}

Image SdlRenderer::capture() {
    Image image = Image::filled(pixels_.x, pixels_.y, {});
    const SDL_Rect all{0, 0, image.width, image.height};
    if (SDL_RenderReadPixels(renderer_.get(), &all, SDL_PIXELFORMAT_RGBA32, image.pixels.data(),
                             pitch_of(image)) != 0) {
        refuse("no_display", "cannot read the frame: ", SDL_GetError());
    }
    for (Color& pixel : image.pixels) pixel.a = 255;
    return image;
}

}  // namespace strake::game
