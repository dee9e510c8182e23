// What strake-bot and strake-client have in common: exit codes, and how they are told of a server.
#pragma once

#include <string>

#include <strake/endpoint.hpp>
#include <strake/failure.hpp>

#include "program/data_folder.hpp"

namespace strake::program {

enum ExitCode : int { exit_done, exit_failed, exit_bad_usage, exit_unreachable };

struct ServerChoice {
    std::string data = usual_data_folder();
    std::string address;
    std::string key;

    bool is_local() const { return key.empty() && address.empty(); }

    /// Refuses with `unreachable` if no server listens for the data folder, and otherwise for a bad
    /// address or key.
    wire::Endpoint find() const {
        if (is_local()) return wire::Endpoint::read(data);
        wire::Endpoint server{tcp::Address::parse(address), {}};
        try {
            server.key = noise::Key::from(from_hex(key));
        } catch (const Refusal& cause) {
            refuse("bad_key",
                   "--key takes the 64 hex digits in the server's `endpoint` file: ", cause.what());
        }
        return server;
    }
};

/// For a refusal of `ServerChoice::find`.
inline ExitCode exit_code_of(const Refusal& cause) {
    return cause.code() == "unreachable" ? exit_unreachable : exit_bad_usage;
}

}  // namespace strake::program
