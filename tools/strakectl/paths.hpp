// Files that an operator names, for a server with another working directory.
#pragma once

#include <string>
#include <string_view>

#include <strake/value.hpp>

namespace strake::ctl {

/// With the home folder for a leading `~`, which no shell has replaced in the console or a script.
std::string with_home(std::string_view path);
/// Likewise each argument whose name is that of a file's.
void expand_home(Value& args);

/// Makes the argument `path` absolute, and `source` too if it names a file here.
void resolve_paths(Value& args);

}  // namespace strake::ctl
