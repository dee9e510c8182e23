// The `map` command.
#pragma once

#include "shell.hpp"

namespace strake::ctl {

void show_map(Shell& shell, View args);

}  // namespace strake::ctl
