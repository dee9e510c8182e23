// Running commands and reporting their outcome.
#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string>

namespace strake::ctl {

enum class Exit { done = 0, refused = 1, bad_usage = 2, unreachable = 3 };

struct Options {
    std::string data_folder;
    bool json = false;
    /// For each reply. By default there is none, since a task may take long.
    std::optional<std::chrono::milliseconds> timeout;
};

/// `words` are an operation and its values. Prints the result or the error.
Exit run_command(const Options& options, std::span<const std::string> words);

/// Runs each line of standard input. A terminal gets a prompt, editing and history; any other
/// input is a script, which stops at the first failure.
Exit run_console(const Options& options);

}  // namespace strake::ctl
