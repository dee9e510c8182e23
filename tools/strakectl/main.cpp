#include <cmath>
#include <filesystem>
#include <iostream>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "session.hpp"

namespace {
using namespace strake::ctl;

constexpr double longest_timeout_seconds = 1e6;

constexpr const char* usage_notes = R"(After the options: [OPERATION [VALUE | NAME=VALUE]...]
With no operation, strakectl reads commands from the terminal or standard input.

Examples:
  strakectl help
  strakectl help items
  strakectl items.create coin 42 count=10
  strakectl maps.find_path 2 3,4 10,12
  strakectl --json modules.reload ai

Lists and maps are YAML or JSON, and bytes are hex. A value that starts with -- needs its NAME=.
Exit codes: 0 done, 1 refused or failed, 2 bad usage, 3 server unreachable.)";

/// The program is CHECKOUT/build/bin/strakectl.
std::string demo_data_folder() {
    const auto program = std::filesystem::read_symlink("/proc/self/exe");
    return program.parent_path().parent_path().parent_path() / "data" / "demo";
}

Exit run(int argc, char** argv) {
    Options options;
    double timeout_seconds = 0;
    CLI::App app{"Calls the operations of a running Strake server.", "strakectl"};
    app.set_version_flag("--version", "strakectl " STRAKE_VERSION);
    app.add_option("--data", options.data_folder, "The server's data folder (default: the demo's)")
        ->type_name("DIR")
        ->envname("STRAKE_DATA");
    app.add_flag("--json", options.json, "Print the result or the error as JSON");
    app.add_option("--timeout", timeout_seconds, "Stop waiting for a reply (default: never)")
        ->type_name("SECONDS")
        ->check(CLI::Range(0.001, longest_timeout_seconds).description(""));
    app.footer(usage_notes);
    // As positional arguments, CLI11 would split a value such as [3,4] in two.
    app.allow_extras();
    std::vector<std::string> words;
    try {
        app.parse(argc, argv);
        words = app.remaining();
        std::erase(words, "--");
        for (const std::string& word : words) {
            if (word.starts_with("--")) throw CLI::ExtrasError({word});
        }
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? Exit::done : Exit::bad_usage;
    }
    if (options.data_folder.empty()) options.data_folder = demo_data_folder();
    if (timeout_seconds > 0) {
        options.timeout = std::chrono::milliseconds{std::lround(timeout_seconds * 1000)};
    }
    return words.empty() ? run_console(options) : run_command(options, words);
}

}  // namespace

int main(int argc, char** argv) {
    try {
        return static_cast<int>(run(argc, argv));
    } catch (const std::exception& error) {
        std::cerr << "strakectl: " << error.what() << '\n';
        return static_cast<int>(Exit::refused);
    }
}
