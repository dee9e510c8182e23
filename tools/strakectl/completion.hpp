// What could come next on a line, by the server's declarations as they are now.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shell.hpp"

namespace strake::ctl {

struct Completion {
    /// The end of the line that a choice replaces.
    std::string begun;
    /// In order, and safe for a terminal. One that does not end in `.`, `/` or `=` is a whole word.
    std::vector<std::string> choices{};
    /// The command's usage, once it has a name.
    std::string usage{};
};

/// `line` is what stands before the cursor. Throws Unreachable.
Completion complete(Shell& shell, std::string_view line);

}  // namespace strake::ctl
