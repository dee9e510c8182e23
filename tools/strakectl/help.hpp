// Help, from the live declarations.
#pragma once

#include "shell.hpp"

namespace strake::ctl {

void show_help(Shell& shell, View args);

}  // namespace strake::ctl
