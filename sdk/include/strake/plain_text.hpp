// Text that one person writes for others to read.
#pragma once

#include <cstddef>
#include <string_view>

#include <strake/failure.hpp>

namespace strake {

/// Whether it is one line of UTF-8 that cannot alter how the text around it is shown: it has no
/// control character, line separator or directional mark.
bool is_plain_text(std::string_view text);

/// Refuses with `too_long`, or with `bad_text` unless it is plain and has more than spaces. The
/// message starts with `what`, and does not repeat the text.
void check_plain_text(std::string_view text, std::size_t max_bytes, std::string_view what);

}  // namespace strake
