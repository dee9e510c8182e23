// Commands that strakectl runs itself. All others are operations that the server declares.
#pragma once

#include <span>
#include <string_view>

#include <strake/value.hpp>

#include "shell.hpp"

namespace strake::ctl {

struct LocalCommand {
    /// One word or two, as in `new module`.
    std::string_view name;
    /// As a struct's type: `{folder:text,force:bool?}`. Help, completion and binding follow it.
    std::string_view params;
    std::string_view help;
    /// Gets the arguments by name. Fails by refusing: exit code 2 for `bad_usage`, otherwise 1.
    void (*run)(Shell& shell, View args);
};

std::span<const LocalCommand> local_commands();

/// The command as an entry of the `help` operation's result.
Value declaration_of(const LocalCommand& command);
Value local_declarations();

}  // namespace strake::ctl
