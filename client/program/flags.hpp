// The flags that fill a ServerChoice. CLI11 is slow to compile, so include this in one file only.
#pragma once

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "program/program.hpp"

namespace strake::program {

inline void add_server_flags(CLI::App& app, ServerChoice& choice) {
    auto* data = app.add_option("--data", choice.data, "The data folder of a local server");
    auto* server = app.add_option("--server", choice.address, "A remote server, as HOST:PORT");
    auto* key = app.add_option("--key", choice.key,
                               "That server's public key, from `endpoint` in its data folder");
    data->envname("STRAKE_DATA")->capture_default_str();
    server->needs(key);
    key->needs(server);
}

/// Prints the help, the version or the error.
inline ExitCode explain(const CLI::App& app, const CLI::ParseError& error) {
    return app.exit(error) == 0 ? exit_done : exit_bad_usage;
}

}  // namespace strake::program
