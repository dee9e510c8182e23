// strake-client: the App in a window, or for one screenshot.
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <filesystem>

#include "game/app/app.hpp"
#include "sdl/options.hpp"

namespace strake::game {
namespace {

using namespace program;
using client::LocalClock;

void complain(std::string_view problem) {
    std::fputs(cat("strake-client: ", printable(problem), "\n").c_str(), stderr);
}

/// The first of them that is set.
std::string environment(std::initializer_list<const char*> names) {
    for (const char* name : names) {
        // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets the environment.
        const char* value = std::getenv(name);
        if (value != nullptr && *value != '\0') return value;
    }
    return {};
}

/// A screenshot leaves nothing behind unless it is given a home, and nor does a user without one.
class Home {
public:
    explicit Home(const CommandLine& options) : path_(options.home) {
        if (path_.empty() && options.screenshot.empty()) path_ = usual();
        if (!path_.empty()) return;
        path_ = std::filesystem::temp_directory_path() / "strake-client-XXXXXX";
        if (::mkdtemp(path_.data()) == nullptr) {
            refuse("unwritable", "cannot make ", path_, "; name a folder with --home");
        }
        temporary_ = true;
    }
    Home(const Home&) = delete;
    Home& operator=(const Home&) = delete;
    ~Home() {
        std::error_code ignored;
        if (temporary_) std::filesystem::remove_all(path_, ignored);
    }

    const std::string& path() const { return path_; }

private:
    static std::string usual() {
        const std::string data = environment({"XDG_DATA_HOME"});
        if (!data.empty()) return data + "/strake/client";
        const std::string home = environment({"HOME"});
        return home.empty() ? "" : home + "/.local/share/strake/client";
    }

    std::string path_;
    bool temporary_ = false;
};

AppOptions app_options(const CommandLine& options, const Home& home) {
    const auto transport = decode<wire::Transport>(View{options.transport});
    return {.locate = [&options, transport] { return options.server.find().over(transport); },
            .data_folder = options.server.is_local() ? options.server.data : "",
            .home = home.path(),
            .release_key = options.release_key,
            .files = options.files,
            .language = options.language.empty() ? environment({"LC_ALL", "LC_MESSAGES", "LANG"})
                                                 : options.language,
            .guest = options.guest || !options.screenshot.empty(),
            .fog = !options.no_fog};
}

ExitCode report(const client::Failure& problem) {
    complain(problem.message);
    const bool unreached = problem.code == "unreachable" || problem.code == "bad_handshake";
    return unreached ? exit_unreachable : exit_failed;
}

ExitCode take_screenshot(App& app, const std::string& path) {
    // For whatever fades in, and for what the interface and scripts first ask the server.
    constexpr Millis settling_time{700};
    constexpr std::chrono::seconds patience{60};
    LocalClock::time_point changed = LocalClock::now();
    Screen screen = app.screen();
    while (screen != Screen::playing || LocalClock::now() - changed < settling_time) {
        if (!app.frame()) refuse("cancelled", "interrupted");
        app.wait(Millis{50});
        if (app.problem()) return report(*app.problem());
        if (std::exchange(screen, app.screen()) != app.screen()) changed = LocalClock::now();
        if (screen != Screen::updating && LocalClock::now() - changed > patience) {
            std::string shown = app.widgets().transcript();
            std::ranges::replace(shown, '\n', ' ');
            refuse("timed_out", "gave up after a minute on the screen: ", shown);
        }
    }
    app.screenshot(path);
    return exit_done;
}

std::chrono::nanoseconds processor_time() {
    timespec time{};
    ::clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return std::chrono::seconds{time.tv_sec} + std::chrono::nanoseconds{time.tv_nsec};
}

ExitCode play(App& app, SdlFrontend& frontend, int max_fps) {
    constexpr Millis idle_period{250};
    for (;;) {
        const LocalClock::time_point start = LocalClock::now();
        const auto used_before = processor_time();
        if (!app.frame()) break;
        const auto spent = LocalClock::now() - start;
        const int rate = std::min(frontend.frame_rate(), max_fps);
        // Where drawing is too slow for that rate, frames are dropped rather than a core filled.
        const auto period = std::max<LocalClock::duration>(
            Millis{1000 / rate},
            std::min<LocalClock::duration>(processor_time() - used_before, spent) * 3 / 2);
        app.wait(std::chrono::floor<Millis>(std::max(period, spent) - spent));
        if (app.is_idle()) frontend.await_input(idle_period);
    }
    return app.screen() == Screen::trouble ? report(*app.problem()) : exit_done;
}

ExitCode run(const CommandLine& options) {
    try {
        options.server.find();
    } catch (const Refusal& cause) {
        complain(cause.what());
        return exit_code_of(cause);
    }
    const auto frontend = SdlFrontend::open(options.window);
    const Home home{options};
    App app{*frontend, app_options(options, home)};
    if (!options.screenshot.empty()) return take_screenshot(app, options.screenshot);
    return play(app, *frontend, options.max_fps);
}

}  // namespace
}  // namespace strake::game

int main(int argc, char** argv) {
    using namespace strake::game;
    try {
        CommandLine options;
        if (const auto code = parse_options(argc, argv, options)) return *code;
        return run(options);
    } catch (const std::exception& error) {
        complain(error.what());
        return strake::program::exit_failed;
    }
}
