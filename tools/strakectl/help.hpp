// Help, from the live declarations.
#pragma once

#include "shell.hpp"

namespace strake::ctl {

void show_help(Shell& shell, View args);

/// A line for each local command.
std::string local_help();

}  // namespace strake::ctl
