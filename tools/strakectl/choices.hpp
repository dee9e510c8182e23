// The values that a parameter could take, judged by its type and its name.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shell.hpp"

namespace strake::ctl {

/// `parameter` is `{name, type}`. The choices need not begin with `begun`, which only says in which
/// folder to look for a path.
std::vector<std::string> choices_for(Shell& shell, std::string_view command, View parameter,
                                     const std::string& begun);

/// The texts that the maps of a list have under one key.
std::vector<std::string> field_of_each(View list, std::string_view key);

}  // namespace strake::ctl
