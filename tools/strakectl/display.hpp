// Results as people like to read them. Text from the world never reaches a terminal unescaped.
#pragma once

#include <string>

#include <strake/value.hpp>

#include "canvas.hpp"

namespace strake::ctl {

/// Whole lines: a table for a list of maps, a line for each entry of a map, else the value.
std::string display(View result, const Canvas& canvas = {});

/// Any value, safe for a terminal. Nil is `-`.
std::string in_one_line(View value);

/// A message that may have several lines. Those after the first are marked as going on from it,
/// so that none can pass for a line of the console's own.
std::string in_marked_lines(std::string_view message);

}  // namespace strake::ctl
