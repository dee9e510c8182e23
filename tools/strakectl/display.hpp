// Results as people like to read them. Text from the world never reaches a terminal unescaped.
#pragma once

#include <string>

#include <strake/value.hpp>

namespace strake::ctl {

/// Whole lines: a table for a list of maps, a line for each entry of a map, else the value.
std::string display(View result);

/// The result of `help`: each operation's usage and what it does.
std::string display_help(View declarations);

}  // namespace strake::ctl
