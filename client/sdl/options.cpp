#include "sdl/options.hpp"

#include <cmath>
#include <tuple>

#include "program/flags.hpp"

namespace strake::game {
namespace {

std::string check_release_key(const std::string& key) {
    const bool is_hex = key.find_first_not_of("0123456789abcdefABCDEF") == std::string::npos;
    return is_hex && key.size() == 64 ? ""
                                      : "takes the 64 hex digits in the server's `release.pub`";
}

std::string check_not_empty(const std::string& path) {
    return path.empty() ? "takes a path" : "";
}

void add_window_flags(CLI::App& app, CommandLine& options, std::pair<int, int>& size) {
    app.add_option("--size", size, "Of the window or the screenshot, in points [1280x720]")
        ->delimiter('x')
        ->type_name("WIDTHxHEIGHT")
        ->check(CLI::Range(240, max_image_side).description(""));
    app.add_option("--scale", options.window.scale, "Pixels to a point, for a dense display")
        ->check(CLI::Range(1.0, 4.0));
    app.add_option("--max-fps", options.max_fps, "The most frames a second")
        ->check(CLI::Range(1, 60))
        ->capture_default_str();
    app.add_flag("--software", options.window.software, "Draw without the graphics card");
    app.add_flag("--silent", options.window.silent, "Play no sound");
}

}  // namespace

std::optional<program::ExitCode> parse_options(int argc, char** argv, CommandLine& options) {
    CLI::App app{"Shows the world of a Strake server, and plays in it.", "strake-client"};
    app.set_version_flag("--version", "strake-client " STRAKE_VERSION);
    app.footer("Exit codes: 0 done, 1 refused or failed, 2 bad usage, 3 server unreachable.");
    program::add_server_flags(app, options.server);
    app.add_option("--release-key", options.release_key,
                   "The key that signs the game's files, from `release.pub` in that folder")
        ->check(check_release_key);
    app.add_option("--transport", options.transport, "udp falls back to tcp")
        ->check(CLI::IsMember({"tcp", "websocket", "udp"}))
        ->capture_default_str();
    app.add_option("--screenshot", options.screenshot,
                   "Enter as a guest, save one frame as PNG and exit; needs no display")
        ->type_name("FILE")
        ->check(check_not_empty);
    app.add_flag("--guest", options.guest, "Enter as a new guest without asking");
    app.add_option("--language", options.language, "Such as `de`; by default the locale's");
    app.add_option("--home", options.home,
                   "For the game's files and what is remembered [~/.local/share/strake/client]")
        ->type_name("DIR")
        ->check(check_not_empty);
    app.add_option("--files", options.files,
                   "Use this folder in place of the server's release; F5 reads it again")
        ->check(CLI::ExistingDirectory);
    app.add_flag("--no-fog", options.no_fog, "Show the terrain that is out of sight");
    std::pair size{options.window.width, options.window.height};
    add_window_flags(app, options, size);
    try {
        app.parse(argc, argv);
        const float side = static_cast<float>(std::max(size.first, size.second));
        if (std::isnan(options.window.scale) || side * options.window.scale > 8192) {
            throw CLI::ValidationError("--scale", "a side may have at most 8192 pixels");
        }
    } catch (const CLI::ParseError& error) {
        return program::explain(app, error);
    }
    std::tie(options.window.width, options.window.height) = size;
    options.window.offscreen = !options.screenshot.empty();
    return std::nullopt;
}

}  // namespace strake::game
