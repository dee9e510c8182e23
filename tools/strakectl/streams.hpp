// The `logs` and `events` commands.
#pragma once

#include "shell.hpp"

namespace strake::ctl {

void follow_logs(Shell& shell, View args);
void follow_events(Shell& shell, View args);

}  // namespace strake::ctl
