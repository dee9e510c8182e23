// Reading typed text as a value of a declared type.
#pragma once

#include <string_view>

#include <strake/value.hpp>

namespace strake::command_line {

/// `type` has no `?` at its end. A value of no particular type is text if it was `quoted`.
/// Refuses with the cause if the text does not fit.
Value read_value(std::string_view type, std::string_view text, bool quoted);
/// A number of seconds, or of minutes, hours or days with `m`, `h` or `d` after it.
Value read_seconds(std::string_view text);

}  // namespace strake::command_line
