// The `top` command.
#pragma once

#include "shell.hpp"

namespace strake::ctl {

void show_top(Shell& shell, View args);

}  // namespace strake::ctl
