// The `strake-test` program.
#include <algorithm>
#include <filesystem>
#include <iostream>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <strake/internal/file_names.hpp>

#include "runner.hpp"

namespace {
using namespace strake::script_test;
using strake::has_ending, strake::is_clutter;

constexpr int failed = 1;
constexpr int bad_usage = 2;

std::vector<std::string> test_files(const std::string& path) {
    if (!std::filesystem::is_directory(path)) return {path};
    std::vector<std::string> files;
    std::filesystem::recursive_directory_iterator walk{path};
    for (const auto& entry : walk) {
        const std::string name = entry.path().filename();
        if (is_clutter(name) || name == "node_modules") {
            walk.disable_recursion_pending();
        } else if (has_ending(name, ".test.js")) {
            files.push_back(entry.path().lexically_normal());
        }
    }
    std::ranges::sort(files);
    return files;
}

int run(int argc, char** argv) {
    Settings settings;
    std::vector<std::string> paths;
    CLI::App app{
        "Runs a game's script tests. Each gets a new world of the real modules, with a virtual\n"
        "clock and fake players, in which every job runs twice.",
        "strake-test"};
    app.set_version_flag("--version", "strake-test " STRAKE_VERSION);
    app.add_option("CONFIG", settings.world.config, "The game's config file")
        ->required()
        ->check(CLI::ExistingFile.description(""));
    app.add_option("TESTS", paths, "Files, or folders to search for *.test.js")
        ->required()
        ->check(CLI::ExistingPath.description(""));
    app.add_option("--filter", settings.filter, "Run only the tests whose names contain this");
    app.add_option("--set", settings.world.set, "Override KEY or MODULE.SETTING")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    app.add_option("--seed", settings.world.seed, "Of the random numbers of jobs and tests")
        ->capture_default_str();
    app.add_option("--time-limit", settings.time_limit, "Seconds of processor time for each test")
        ->check(CLI::Range(0.001, 1e6).description(""))
        ->capture_default_str();
    app.add_option("--timeout", settings.timeout, "Seconds after which a test ends the whole run")
        ->check(CLI::Range(0.001, 1e6).description(""))
        ->capture_default_str();
    app.add_flag("--log", settings.shows_log, "Print the server's log after each test");
    app.footer("Exit codes: 0 all passed, 1 one failed or there was none, 2 bad usage.");
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : bad_usage;
    }

    Tally tally;
    for (const std::string& path : paths) {
        for (const std::string& file : test_files(path)) run_file(file, settings, tally);
    }
    if (tally.passed + tally.failed == 0) {
        std::cerr << "strake-test: no test was found"
                  << (settings.filter.empty() ? " in any *.test.js" : " that --filter lets through")
                  << '\n';
        return failed;
    }
    std::cout << tally.passed << " passed, " << tally.failed << " failed\n";
    return tally.failed == 0 ? 0 : failed;
}

}  // namespace

int main(int argc, char** argv) {
    try {
        return run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "strake-test: " << error.what() << '\n';
        return failed;
    }
}
