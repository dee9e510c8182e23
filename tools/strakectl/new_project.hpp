// `strakectl new`: starting points, copied from share/strake/templates.
#pragma once

#include <string>
#include <string_view>

#include "shell.hpp"

namespace strake::ctl {

struct Project {
    /// Absolute.
    std::string folder;
    std::string name;
    /// The template's NEXT.in, which is not copied: what to type now.
    std::string next_steps;
};

/// Copies the template `kind` to `args.folder`, which must be absent or empty but for `.git`. The
/// name is `args.name`, or else the folder's. A file whose name ends in `.in` loses that ending,
/// and in it and in its path these are replaced:
///
///     @NAME@  toll_gate     @TITLE@   TollGate
///     @FOLDER@  as typed    @PREFIX@  where this Strake is installed
///
/// Refuses with `bad_name`, `exists` or `unwritable`, and then leaves nothing behind.
Project write_project(std::string_view kind, View args);

void new_module(Shell& shell, View args);
void new_game(Shell& shell, View args);

}  // namespace strake::ctl
