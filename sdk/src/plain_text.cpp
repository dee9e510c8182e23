#include <strake/plain_text.hpp>

namespace strake {

bool is_plain_text(std::string_view text) {
    return printable(text) == text;
}

void check_plain_text(std::string_view text, std::size_t max_bytes, std::string_view what) {
    if (text.size() > max_bytes) {
        refuse("too_long", what, " has ", text.size(), " bytes, and at most ", max_bytes, " fit");
    }
    if (text.find_first_not_of(' ') == std::string_view::npos)
        refuse("bad_text", what, " is empty");
    if (!is_plain_text(text)) {
        refuse("bad_text", what, " must be one line, without control characters");
    }
}

}  // namespace strake
