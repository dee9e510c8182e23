// Files that an operator names, for a server with another working directory.
#pragma once

#include <strake/value.hpp>

namespace strake::ctl {

/// Makes the argument `path` absolute, and `source` too if it names a file here.
void resolve_paths(Value& args);

}  // namespace strake::ctl
