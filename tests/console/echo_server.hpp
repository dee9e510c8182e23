// A real server with the `echo` module.
#pragma once

#include <gmock/gmock.h>

#include <strake/testing.hpp>

#include "support/server_process.hpp"

namespace console_tests {

/// Writes a config with `more` as further keys, and returns its path.
std::string write_echo_config(const strake::testing::TempFolder& folder,
                              std::string_view more = "");

/// Returns when the process has really stopped.
void freeze(support::Process& process);

/// Waits until its standard output or error has the text.
::testing::AssertionResult says(const support::Process& process, std::string_view text);

/// As `eventually` does, this allows for a machine far slower than any that an operator has.
inline constexpr const char* patiently = "--timeout=90";

class EchoServer : public ::testing::Test {
protected:
    std::int64_t calls() const { return server.admin({"status"})["echo_calls"].as_int(); }

    strake::testing::TempFolder folder;
    /// Deeper than a socket's address can be.
    support::ServerProcess server{write_echo_config(folder),
                                  folder / (std::string(120, 'd') + "/my data")};
};

}  // namespace console_tests
