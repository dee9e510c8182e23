#include "options.hpp"

#include <cmath>

#include "program/flags.hpp"

namespace strake::bot {

std::optional<program::ExitCode> parse_options(int argc, char** argv, Options& options) {
    constexpr int max_count = 50'000;
    constexpr double max_seconds = 1e6;

    CLI::App app{"Logs guests in to a Strake server, walks them about, and checks what they see.",
                 "strake-bot"};
    app.set_version_flag("--version", "strake-bot " STRAKE_VERSION);
    app.footer(
        "SIGINT or SIGTERM ends the run early, with the last comparison and the report.\n"
        "Exit codes: 0 all was well, 1 something was not, 2 bad usage, 3 server unreachable.");
    program::add_server_flags(app, options.server);
    app.add_option("--count", options.count, "How many players")
        ->check(CLI::Range(1, max_count))
        ->capture_default_str();
    app.add_option("--seconds", options.seconds, "How long they play once all have logged in")
        ->check(CLI::Range(0.0, max_seconds))
        ->capture_default_str();
    app.add_option("--transport", options.transport, "With mixed, each login takes the next one")
        ->check(CLI::IsMember({"tcp", "websocket", "udp", "mixed"}))
        ->capture_default_str();
    app.add_option("--churn", options.churn,
                   "About every this many seconds, each drops and resumes, or leaves and rejoins")
        ->check(CLI::Range(0.0, max_seconds));
    app.add_flag("--play", options.play, "Gather, craft and hunt, and count `crafted` and `kills`");
    app.add_flag("--json", options.json, "Print the report as one JSON object");
    try {
        app.parse(argc, argv);
        if (std::isnan(options.seconds)) throw CLI::ValidationError("--seconds", "not a number");
        if (std::isnan(options.churn)) throw CLI::ValidationError("--churn", "not a number");
    } catch (const CLI::ParseError& error) {
        return program::explain(app, error);
    }
    return std::nullopt;
}

}  // namespace strake::bot
