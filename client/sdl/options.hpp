// The command line of strake-client.
#pragma once

#include <optional>
#include <string>

#include "program/program.hpp"
#include "sdl/sdl_frontend.hpp"

namespace strake::game {

struct CommandLine {
    program::ServerChoice server;
    std::string release_key;
    std::string transport = "tcp";
    std::string home;
    std::string files;
    std::string language;
    std::string screenshot;
    bool guest = false;
    bool no_fog = false;
    int max_fps = 60;
    WindowOptions window;
};

/// Returns the code to exit with if there is nothing to run, after printing help or an error.
std::optional<program::ExitCode> parse_options(int argc, char** argv, CommandLine& options);

}  // namespace strake::game
