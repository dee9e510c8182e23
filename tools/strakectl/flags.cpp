#include "flags.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace strake::ctl {
namespace {

constexpr double longest_timeout_seconds = 86'000;
constexpr int bad_usage_exit_code = 2;

constexpr const char* synopsis = R"(After the options: [OPERATION [VALUE | NAME=VALUE]...]
With no operation, strakectl reads commands from the terminal or standard input.
The operations are the server's, and 'strakectl help' lists them. These are strakectl's own:

)";

constexpr const char* examples = R"(
Examples:
  strakectl status
  strakectl help items
  strakectl items.create coin 42 count=10
  strakectl --json modules.reload ai --dry-run

Cells are 3,4, lists and maps are YAML or JSON, and bytes are hex.
Exit codes: 0 done, 1 refused or failed, 2 bad usage, 3 server unreachable or outcome unknown.)";

}  // namespace

Flags read_flags(int argc, char** argv, const std::string& commands) {
    Flags flags;
    CLI::App app{"Calls the operations of a running Strake server.", "strakectl"};
    app.set_version_flag("--version", "strakectl " STRAKE_VERSION);
    CLI::Option* data =
        app.add_option("--data", flags.data_folder,
                       "A local server's data folder (or STRAKE_DATA, ./data, the demo's)")
            ->type_name("DIR");
    app.add_option("--server", flags.server, "A remote server (or STRAKE_SERVER)")
        ->type_name("HOST:PORT")
        ->excludes(data);
    app.add_option("--key", flags.server_key, "Its public key, or its admin.pub (or STRAKE_KEY)")
        ->type_name("KEY");
    app.add_option("--identity", flags.key_file,
                   "Your secret key, from keygen (or STRAKE_IDENTITY)")
        ->type_name("FILE");
    app.add_flag("--json", flags.json, "Print the result or the error as JSON");
    app.add_option("--timeout", flags.timeout_seconds,
                   "Give up after this long (default: 30, but a running task may finish)")
        ->type_name("SECONDS")
        ->take_last()
        ->check(CLI::Range(0.001, longest_timeout_seconds).description(""));
    app.footer(synopsis + commands + examples);
    // As positional arguments, CLI11 would split a value such as [3,4] in two.
    app.allow_extras();
    try {
        app.parse(argc, argv);
        flags.words = app.remaining();
        std::erase(flags.words, "--");
        if (!flags.words.empty() && flags.words.front().starts_with('-')) {
            throw CLI::ExtrasError({flags.words.front()});
        }
    } catch (const CLI::ParseError& error) {
        flags.exit_code = app.exit(error) == 0 ? 0 : bad_usage_exit_code;
    }
    return flags;
}

}  // namespace strake::ctl
