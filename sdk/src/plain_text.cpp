#include <algorithm>
#include <array>

#include <strake/plain_text.hpp>

namespace strake {

bool is_plain_text(std::string_view text) {
    if (printable(text) != text) return false;
    // U+2028 to U+202E, and U+2066 to U+2069, in UTF-8.
    constexpr std::array<std::array<std::string_view, 2>, 2> ranges{
        {{"\xe2\x80\xa8", "\xe2\x80\xae"}, {"\xe2\x81\xa6", "\xe2\x81\xa9"}}};
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view next = text.substr(at, ranges[0][0].size());
        const auto holds = [&](const auto& range) { return range[0] <= next && next <= range[1]; };
        if (std::ranges::any_of(ranges, holds)) return false;
    }
    return true;
}

void check_plain_text(std::string_view text, std::size_t max_bytes, std::string_view what) {
    if (text.size() > max_bytes) {
        refuse("too_long", what, " has ", text.size(), " bytes, and at most ", max_bytes, " fit");
    }
    if (text.find_first_not_of(' ') == std::string_view::npos) refuse("bad_text", what, " is empty");
    if (!is_plain_text(text)) {
        refuse("bad_text", what, " must be one line, without control characters");
    }
}

}  // namespace strake
