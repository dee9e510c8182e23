#include "game/frontend/null_frontend.hpp"

#include <array>
#include <cmath>
#include <stdexcept>

#include "game/frontend/png_size.hpp"

namespace strake::game {
namespace {

constexpr std::string_view raw_signature = "strake raw image";

class BoxTypeface final : public Typeface {
public:
    bool has(char32_t /*character*/) override { return true; }
    Glyph glyph(char32_t character, int size) override {
        return {.image = character == U' ' ? Image{} : Image::filled(size / 2, size, {}),
                .advance = static_cast<float>(size) / 2};
    }
    float kerning(char32_t /*before*/, char32_t /*after*/, int /*size*/) override { return 0; }
    float line_height(int size) override { return static_cast<float>(size) * 1.25F; }
};

class RecordedClip final : public Clip {
public:
    RecordedClip(std::string_view name, std::vector<NullFrontend::Played>& played)
        : name_(name), played_(played) {}
    void play(float volume, float pan) override { played_.push_back({name_, volume, pan}); }

private:
    std::string name_;
    std::vector<NullFrontend::Played>& played_;
};

/// The triangle's colour and uv at a point inside it.
std::optional<Vertex> interpolate(std::span<const Vertex> corners, Vec point) {
    // Off the edges that triangles share, so that just one of them has the point.
    const double x = point.x + 0.0013;
    const double y = point.y + 0.0029;
    std::array<double, 3> weights{};
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec from = corners[(i + 1) % 3].at;
        const Vec to = corners[(i + 2) % 3].at;
        weights.at(i) = ((from.x - x) * (to.y - y)) - ((to.x - x) * (from.y - y));
    }
    const double area = weights[0] + weights[1] + weights[2];
    if (!std::ranges::all_of(weights, [&](double part) { return part * area > 0; })) return {};
    const auto share = [&](std::size_t i) { return static_cast<float>(weights.at(i) / area); };
    const Color first_two = corners[0].color.mixed(corners[1].color, share(1) / (1 - share(2)));
    return Vertex{point, first_two.mixed(corners[2].color, share(2)),
                  corners[0].uv * share(0) + corners[1].uv * share(1) + corners[2].uv * share(2)};
}

Color blend_onto(Color under, Color over, Blend blend) {
    if (blend == Blend::multiply) return tinted(under, {over.r, over.g, over.b});
    const int kept = blend == Blend::add ? 255 : 255 - over.a;
    const auto sum = [&](int below, int above) {
        return static_cast<std::uint8_t>(std::min(((below * kept) + (above * over.a)) / 255, 255));
    };
    return {sum(under.r, over.r), sum(under.g, over.g), sum(under.b, over.b)};
}

Color texel(const Image& image, Vec uv) {
    const auto along = [](float share, int side) {
        return std::clamp(static_cast<int>(share * static_cast<float>(side)), 0, side - 1);
    };
    return image.at(along(uv.x, image.width), along(uv.y, image.height));
}

}  // namespace

Color NullRenderer::color_at(Vec point) const {
    Color color = background_;
    for (const auto& [state, vertices] : batches_) {
        if (state.clip && !state.clip->contains(point)) continue;
        const auto texture = textures_.find(state.texture);
        if (state.texture != TextureId::none && texture == textures_.end()) continue;
        for (std::size_t i = 0; i + 3 <= vertices.size(); i += 3) {
            const auto hit = interpolate(std::span{vertices}.subspan(i, 3), point);
            if (!hit) continue;
            const Color base =
                texture == textures_.end() ? Color{} : texel(texture->second, hit->uv);
            color = blend_onto(color, tinted(base, hit->color), state.blend);
        }
    }
    return color;
}

void NullRenderer::resize(Vec size, float density) {
    size_ = size;
    density_ = density;
}

TextureId NullRenderer::create_texture(int width, int height, Filter /*filter*/) {
    const TextureId texture{++last_texture_};
    textures_[texture] = Image::filled(width, height, {0, 0, 0, 0});
    return texture;
}

void NullRenderer::update_texture(TextureId texture, int x, int y, const Image& image) {
    Image& whole = textures_.at(texture);
    if (x < 0 || y < 0 || x + image.width > whole.width || y + image.height > whole.height) {
        throw std::out_of_range{"the image does not lie within the texture"};
    }
    for (int row = 0; row < image.height; ++row) {
        for (int i = 0; i < image.width; ++i) whole.at(x + i, y + row) = image.at(i, row);
    }
}

void NullRenderer::begin_frame(Color background) {
    background_ = background;
    batches_.clear();
}

void NullRenderer::draw(const DrawState& state, std::span<const Vertex> vertices) {
    batches_.push_back({state, {vertices.begin(), vertices.end()}});
}

Image NullRenderer::capture() {
    const Vec pixels = size_ * density_;
    return Image::filled(static_cast<int>(pixels.x), static_cast<int>(pixels.y), background_);
}

std::string NullFrontend::encode(const Image& image) {
    std::string bytes{raw_signature};
    const auto put = [&](int byte) { bytes.push_back(static_cast<char>(byte)); };
    for (const int side : {image.width, image.height}) {
        for (const int shift : {24, 16, 8, 0}) put(side >> shift);
    }
    for (const Color pixel : image.pixels) {
        for (const int channel : {pixel.r, pixel.g, pixel.b, pixel.a}) put(channel);
    }
    return bytes;
}

std::optional<Image> NullFrontend::decode_image(std::string_view bytes) {
    const bool raw = bytes.starts_with(raw_signature);
    const auto size = raw ? image_size(bytes.substr(raw_signature.size())) : png_size(bytes);
    if (!size) return {};
    Image image = Image::filled(size->first, size->second, {});
    if (!raw) return image;
    bytes.remove_prefix(raw_signature.size() + 8);
    if (bytes.size() != image.pixels.size() * 4) return {};
    std::size_t at = 0;
    const auto next = [&] { return static_cast<std::uint8_t>(bytes[at++]); };
    for (Color& pixel : image.pixels) pixel = {next(), next(), next(), next()};
    return image;
}

std::unique_ptr<Typeface> NullFrontend::decode_typeface(std::string bytes) {
    const bool known = bytes.starts_with("OTTO") || bytes.starts_with(std::string{0, 1, 0, 0});
    return known ? system_typeface(false) : nullptr;
}

std::unique_ptr<Typeface> NullFrontend::system_typeface(bool /*bold*/) {
    return std::make_unique<BoxTypeface>();
}

std::unique_ptr<Clip> NullFrontend::decode_clip(std::string_view name, std::string_view bytes) {
    if (!bytes.starts_with("RIFF") && !bytes.starts_with("OggS")) return nullptr;
    return std::make_unique<RecordedClip>(name, played_);
}

void NullFrontend::save_png(const Image& /*image*/, const std::string& path) {
    saved_.push_back(path);
}

}  // namespace strake::game
