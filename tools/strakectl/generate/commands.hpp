// `strakectl types` and `strakectl reference`: files made from a config's declarations. Neither
// needs a running server, and neither touches a file that would not change.
#pragma once

#include "../shell.hpp"

namespace strake::ctl {

void write_types(Shell& shell, View args);
void write_reference(Shell& shell, View args);

}  // namespace strake::ctl
