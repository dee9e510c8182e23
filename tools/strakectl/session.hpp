// Running commands and reporting their outcome.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "shell.hpp"

namespace strake::ctl {

enum class Exit { done = 0, refused = 1, bad_usage = 2, unreachable = 3 };

/// Prints the refusal that `body` throws, if any, after `place`, and says how to exit.
Exit reporting_failure(Shell& shell, const std::function<void()>& body,
                       std::string_view place = "");

/// `arguments` are a command's name and its values.
Exit run_command(Shell& shell, std::span<const std::string> arguments);

/// Runs each line of standard input. A terminal gets a prompt; any other input is a script, which
/// stops at the first failure.
Exit run_console(Shell& shell);

}  // namespace strake::ctl
