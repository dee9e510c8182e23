// Text files as people's editors save them.
#pragma once

#include <string>
#include <string_view>

namespace strake {

/// UTF-8 without a byte order mark, with every line ended by LF. Accepts UTF-8 and UTF-16 with any
/// line ends. Refuses bad encodings and control characters but the tab, with `refusal_code` and a
/// message that starts with `source_name:line:column`.
std::string decode_text(std::string_view bytes, std::string_view source_name,
                        std::string_view refusal_code);

/// Without the spaces, tabs and line ends round it.
std::string_view trimmed(std::string_view text);

/// In ASCII; other letters stay as they are.
std::string lower_case(std::string_view text);

}  // namespace strake
