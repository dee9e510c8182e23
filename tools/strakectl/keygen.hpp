// The `keygen` command.
#pragma once

#include "shell.hpp"

namespace strake::ctl {

void generate_keys(Shell& shell, View args);

}  // namespace strake::ctl
