// A frontend with no display and no sound, which records what it was asked for.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "game/frontend/frontend.hpp"

namespace strake::game {

class NullRenderer final : public Renderer {
public:
    struct Batch {
        DrawState state;
        std::vector<Vertex> vertices;
    };

    /// What has been drawn since `begin_frame`, in order.
    const std::vector<Batch>& batches() const { return batches_; }
    /// The colour that those batches leave at a point, with no filtering of textures.
    Color color_at(Vec point) const;
    std::size_t texture_count() const { return textures_.size(); }
    void resize(Vec size, float density = 1);

    Vec size() const override { return size_; }
    float density() const override { return density_; }
    TextureId create_texture(int width, int height, Filter filter) override;
    void update_texture(TextureId texture, int x, int y, const Image& image) override;
    void destroy_texture(TextureId texture) override { textures_.erase(texture); }
    void begin_frame(Color background) override;
    void draw(const DrawState& state, std::span<const Vertex> vertices) override;
    /// The background alone.
    Image capture() override;
    void end_frame() override {}

private:
    Vec size_{1280, 720};
    float density_ = 1;
    Color background_{0, 0, 0};
    std::vector<Batch> batches_;
    std::map<TextureId, Image> textures_;
    std::uint32_t last_texture_ = 0;
};

/// Of a PNG it reads the size alone, and gives opaque white. Every glyph is a box, with an advance
/// of half the size, in lines of 1.25 times the size. Of fonts and sounds it checks the signature.
class NullFrontend final : public Frontend {
public:
    struct Played {
        /// The file's path among the game's files.
        std::string name;
        float volume = 1;
        float pan = 0;
    };

    /// For the next `poll`.
    void push(InputEvent event) { events_.push_back(std::move(event)); }
    void set_clipboard(std::string text) { clipboard_ = std::move(text); }
    const std::vector<Played>& played() const { return played_; }
    /// The paths given to `save_png`, which writes nothing.
    const std::vector<std::string>& saved() const { return saved_; }
    const std::string& title() const { return title_; }
    bool fullscreen() const { return fullscreen_; }
    /// A file that `decode_image` takes for an image, with these very pixels.
    static std::string encode(const Image& image);

    NullRenderer& renderer() override { return renderer_; }
    std::vector<InputEvent> poll() override { return std::exchange(events_, {}); }
    void set_title(const std::string& title) override { title_ = title; }
    void set_fullscreen(bool on) override { fullscreen_ = on; }
    std::string clipboard() override { return clipboard_; }
    std::optional<Image> decode_image(std::string_view bytes) override;
    std::unique_ptr<Typeface> decode_typeface(std::string bytes) override;
    std::unique_ptr<Typeface> system_typeface(bool bold) override;
    std::unique_ptr<Clip> decode_clip(std::string_view name, std::string_view bytes) override;
    void save_png(const Image& image, const std::string& path) override;

private:
    NullRenderer renderer_;
    std::vector<InputEvent> events_;
    std::vector<Played> played_;
    std::vector<std::string> saved_;
    std::string title_;
    std::string clipboard_;
    bool fullscreen_ = false;
};

}  // namespace strake::game
