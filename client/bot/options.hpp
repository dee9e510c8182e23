// The command line of strake-bot.
#pragma once

#include <optional>
#include <string>

namespace strake::bot {

enum ExitCode : int { exit_done, exit_failed, exit_bad_usage, exit_unreachable };

struct Options {
    std::string data = "data/demo";
    std::string server;
    std::string key;
    int count = 1;
    double seconds = 10;
    std::string transport = "tcp";
    double churn = 0;
    bool play = false;
    bool json = false;
};

/// Returns the code to exit with if there is nothing to run, after printing help or an error.
std::optional<ExitCode> parse_options(int argc, char** argv, Options& options);

}  // namespace strake::bot
