// Reading UTF-8, for the code that must keep text harmless.
#pragma once

#include <cstddef>
#include <string_view>

namespace strake::detail {

struct Character {
    char32_t code = 0;
    /// 0 if the bytes are not UTF-8.
    std::size_t length = 0;
};

inline Character first_character(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return {lead, 1};
    if (lead < 0xc2 || lead > 0xf4) return {};
    std::size_t length = 2;
    if (lead >= 0xe0) length = lead >= 0xf0 ? 4 : 3;
    if (text.size() < length) return {};
    char32_t code = lead & (0x7fU >> length);
    for (const char c : text.substr(1, length - 1)) {
        const auto byte = static_cast<unsigned char>(c);
        if ((byte & 0xc0U) != 0x80) return {};
        code = code << 6U | (byte & 0x3fU);
    }
    const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
    const bool surrogate = code >= 0xd800 && code <= 0xdfff;
    if (overlong || surrogate || code > 0x10ffff) return {};
    return {code, length};
}

/// Whether it could drive a terminal, break a line, or reorder the text around it.
constexpr bool is_control(char32_t code) {
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || code == 0x61c || code == 0x200e ||
           code == 0x200f || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

}  // namespace strake::detail
