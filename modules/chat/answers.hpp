// A command's result as a few lines of chat.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <strake/value.hpp>

namespace strake::chat {

inline constexpr std::size_t max_answer_lines = 20;
inline constexpr std::size_t max_answer_line_bytes = 240;

/// At least one line. Each is plain text and not blank. A last line counts those that did not fit.
std::vector<std::string> answer_lines(View result);

}  // namespace strake::chat
