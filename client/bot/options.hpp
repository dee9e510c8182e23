// The command line of strake-bot.
#pragma once

#include <optional>
#include <string>

#include "program/program.hpp"

namespace strake::bot {

struct Options {
    program::ServerChoice server;
    int count = 1;
    double seconds = 10;
    std::string transport = "tcp";
    double churn = 0;
    bool play = false;
    bool json = false;
};

/// Returns the code to exit with if there is nothing to run, after printing help or an error.
std::optional<program::ExitCode> parse_options(int argc, char** argv, Options& options);

}  // namespace strake::bot
