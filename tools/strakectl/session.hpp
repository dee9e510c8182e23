// Running commands and reporting their outcome.
#pragma once

#include <span>
#include <string>

#include "shell.hpp"

namespace strake::ctl {

enum class Exit { done = 0, refused = 1, bad_usage = 2, unreachable = 3 };

/// `words` are an operation and its values. Prints the result or the error.
Exit run_command(const Options& options, std::span<const std::string> words);

/// Runs each line of standard input. A terminal gets a prompt, editing and history; any other
/// input is a script, which stops at the first failure.
Exit run_console(const Options& options);

}  // namespace strake::ctl
