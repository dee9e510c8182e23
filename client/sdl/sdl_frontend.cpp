#include "sdl/sdl_frontend.hpp"

#include <cerrno>
#include <cmath>
#include <fstream>
#include <system_error>

#include <SDL_image.h>
#include <SDL_ttf.h>

#include <strake/failure.hpp>

#include "game/frontend/png_size.hpp"
#include "sdl/sdl_input.hpp"
#include "sdl/sdl_renderer.hpp"
#include "sdl/sdl_sound.hpp"
#include "sdl/sdl_typeface.hpp"

namespace strake::game {
namespace {

using Window = Owned<SDL_Window, SDL_DestroyWindow>;

class Libraries {
public:
    explicit Libraries(bool offscreen) {
        if (offscreen) SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
        // Wayland's library would print an error of its own.
        if (SDL_getenv("XDG_RUNTIME_DIR") == nullptr && SDL_getenv("WAYLAND_DISPLAY") == nullptr) {
            SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "x11,kmsdrm", SDL_HINT_DEFAULT);
        }
        SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
        SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
        SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
        const bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
        if (!started || is_blind()) {
            const std::string cause = started ? "" : cat(" (", SDL_GetError(), ")");
            SDL_Quit();
            refuse("no_display", "there is no display to open a window on", cause,
                   "; set DISPLAY or WAYLAND_DISPLAY, or use --screenshot, which needs none");
        }
        TTF_Init();
    }
    Libraries(const Libraries&) = delete;
    Libraries& operator=(const Libraries&) = delete;
    ~Libraries() {
        TTF_Quit();
        IMG_Quit();
        SDL_Quit();
    }

private:
    /// Finding no display, SDL picks a driver that shows nothing, even if nobody asked for it.
    static bool is_blind() {
        const std::string_view driver = SDL_GetCurrentVideoDriver();
        const char* asked = SDL_GetHint(SDL_HINT_VIDEODRIVER);
        return (driver == "offscreen" || driver == "dummy" || driver == "evdev") &&
               (asked == nullptr || driver != asked);
    }
};

/// A hull of three planks.
void give_icon(SDL_Window& window) {
    constexpr int side = 48;
    const Surface icon{SDL_CreateRGBSurfaceWithFormat(0, side, side, 32, SDL_PIXELFORMAT_ARGB8888)};
    if (!icon) return;
    SDL_FillRect(icon.get(), nullptr, 0xff1b2a44);
    for (int row = 0; row < 23; ++row) {
        const int inset = 4 + (row * row / 40);
        const SDL_Rect line{inset, 13 + row, side - (2 * inset), 1};
        if (row % 8 != 7) SDL_FillRect(icon.get(), &line, row / 8 == 1 ? 0xffe3b65c : 0xffa9763f);
    }
    SDL_SetWindowIcon(&window, icon.get());
}

Window open_window(const WindowOptions& options) {
    const auto units = [&](int points) {
        return static_cast<int>(std::lround(static_cast<float>(points) * options.scale));
    };
    SDL_Point size{units(options.width), units(options.height)};
    SDL_Rect room{};
    if (!options.offscreen && SDL_GetDisplayUsableBounds(0, &room) == 0) {
        size = {std::min(size.x, room.w), std::min(size.y, room.h)};
    }
    Window window{SDL_CreateWindow("Strake", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x,
                                   size.y, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI)};
    if (!window) refuse("no_display", "cannot open a window: ", SDL_GetError());
    SDL_SetWindowMinimumSize(window.get(), std::min(units(800), size.x),
                             std::min(units(560), size.y));
    give_icon(*window);
    return window;
}

class Desktop final : public SdlFrontend {
public:
    explicit Desktop(const WindowOptions& options)
        : libraries_(options.offscreen),
          scale_(options.scale),
          window_(open_window(options)),
          renderer_(*window_, options.scale, options.software || options.offscreen),
          mixer_(options.silent || options.offscreen) {}

    int frame_rate() const override {
        const Uint32 flags = SDL_GetWindowFlags(window_.get());
        if ((flags & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) != 0) return 4;
        const bool attended = (flags & (SDL_WINDOW_INPUT_FOCUS | SDL_WINDOW_MOUSE_FOCUS)) != 0;
        return renderer_.accelerated() && attended ? 60 : 30;
    }

    void await_input(std::chrono::milliseconds time) override {
        SDL_WaitEventTimeout(nullptr, static_cast<int>(time.count()));
    }

    Renderer& renderer() override { return renderer_; }

    std::vector<InputEvent> poll() override {
        std::vector<InputEvent> events;
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (auto input = translate(event, scale_)) events.push_back(std::move(*input));
        }
        renderer_.measure();
        return events;
    }

    void set_title(const std::string& title) override {
        SDL_SetWindowTitle(window_.get(), title.c_str());
    }

    void set_fullscreen(bool on) override {
        SDL_SetWindowFullscreen(window_.get(), on ? Uint32{SDL_WINDOW_FULLSCREEN_DESKTOP} : 0);
    }

    std::string clipboard() override {
        const Owned<char, SDL_free> text{SDL_GetClipboardText()};
        return text ? text.get() : "";
    }

    std::optional<Image> decode_image(std::string_view bytes) override {
        if (!png_size(bytes)) return {};
        const Surface surface{IMG_LoadTyped_RW(stream_of(bytes), 1, "PNG")};
        if (!surface) return {};
        Image image = image_of(*surface);
        if (image.pixels.empty()) return {};
        return image;
    }

    std::unique_ptr<Typeface> decode_typeface(std::string bytes) override {
        return open_typeface(std::move(bytes));
    }

    std::unique_ptr<Typeface> system_typeface(bool bold) override {
        return open_system_typeface(bold);
    }

    std::unique_ptr<Clip> decode_clip(std::string_view /*name*/, std::string_view bytes) override {
        return mixer_.decode(bytes);
    }

    void save_png(const Image& image, const std::string& path) override {
        // Encoded in memory, since SDL_image does not notice a full disk.
        std::string file((image.pixels.size() * 5) + 4096, '\0');
        const Owned<SDL_RWops, SDL_RWclose> stream{
            SDL_RWFromMem(file.data(), static_cast<int>(file.size()))};
        std::vector<Color> pixels = image.pixels;
        const Surface surface{SDL_CreateRGBSurfaceWithFormatFrom(
            pixels.data(), image.width, image.height, 32, image.width * 4, SDL_PIXELFORMAT_RGBA32)};
        if (!stream || !surface || IMG_SavePNG_RW(surface.get(), stream.get(), 0) != 0) {
            refuse("unwritable", "cannot encode ", path, ": ", SDL_GetError());
        }
        file.resize(static_cast<std::size_t>(SDL_RWtell(stream.get())));
        std::ofstream out{path, std::ios::binary};
        if (!(out << file).flush()) {
            refuse("unwritable", "cannot write ", path, ": ",
                   std::generic_category().message(errno));
        }
    }

private:
    Libraries libraries_;
    float scale_;
    Window window_;
    SdlRenderer renderer_;
    Mixer mixer_;
};

}  // namespace

std::unique_ptr<SdlFrontend> SdlFrontend::open(const WindowOptions& options) {
    return std::make_unique<Desktop>(options);
}

}  // namespace strake::game
