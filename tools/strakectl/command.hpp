// From the words of a command to its result.
#pragma once

#include <span>
#include <vector>

#include <strake/internal/command_line.hpp>

#include "local_commands.hpp"
#include "shell.hpp"

namespace strake::ctl {

/// A command whose name is known.
struct Invocation {
    Value declaration;
    /// Null for an operation of the server's.
    const LocalCommand* local = nullptr;
    /// Those after the name, with `--dry-run` and `--level warning` turned into NAME=VALUE.
    std::vector<Word> words{};
};

/// The one with the longest name that `words` begin with, or null.
const LocalCommand* find_local_command(std::span<const Word> words);

/// Asks the server for its declarations, unless the command is a local one. `words` is not empty.
Invocation look_up(Shell& shell, std::span<const Word> words);

/// Asks for secrets that are missing or given as `-`, runs it, and shows its result.
void invoke(Shell& shell, const Invocation& invocation);

}  // namespace strake::ctl
