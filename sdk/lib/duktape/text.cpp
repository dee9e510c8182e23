// Duktape keeps a character beyond U+FFFF as two surrogates of three bytes each.
#include <algorithm>

#include <strake/internal/duktape/values.hpp>

namespace strake::duktape {
namespace {

constexpr std::string_view replacement = "\xEF\xBF\xBD";

bool is_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
}

/// The first character's bytes, going by its first.
std::string_view first_sequence(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0xC0) return text.substr(0, 1);
    if (lead < 0xE0) return text.substr(0, 2);
    return text.substr(0, lead < 0xF0 ? 3 : 4);
}

/// Of three or four bytes.
std::uint32_t code_of(std::string_view sequence) {
    std::uint32_t code = static_cast<unsigned char>(sequence.front()) & (0x7FU >> sequence.size());
    for (const char c : sequence.substr(1))
        code = (code << 6U) | (static_cast<unsigned>(c) & 0x3FU);
    return code;
}

void append_code(std::string& out, std::uint32_t code) {
    const bool is_long = code > 0xFFFF;
    if (is_long) out += static_cast<char>(0xF0U | (code >> 18U));
    out += static_cast<char>((is_long ? 0x80U : 0xE0U) | ((code >> 12U) & 0x3FU));
    out += static_cast<char>(0x80U | ((code >> 6U) & 0x3FU));
    out += static_cast<char>(0x80U | (code & 0x3FU));
}

bool starts_with_surrogate(std::string_view text, std::uint32_t first) {
    return text.size() >= 3 && text.front() == '\xED' &&
           (code_of(text.substr(0, 3)) & ~0x3FFU) == first;
}

}  // namespace

void push_text(duk_context* context, std::string_view text) {
    if (is_ascii(text)) {
        duk_push_lstring(context, text.data(), text.size());
        return;
    }
    std::string out;
    while (!text.empty()) {
        std::string_view sequence = first_sequence(text);
        if (!is_utf8(sequence)) {
            sequence = sequence.substr(0, 1);
            out += replacement;
        } else if (sequence.size() == 4) {
            const std::uint32_t beyond = code_of(sequence) - 0x10000;
            append_code(out, 0xD800 + (beyond >> 10U));
            append_code(out, 0xDC00 + (beyond & 0x3FFU));
        } else {
            out += sequence;
        }
        text.remove_prefix(sequence.size());
    }
    duk_push_lstring(context, out.data(), out.size());
}

std::string to_text(duk_context* context, duk_idx_t index) {
    std::size_t size = 0;
    const char* data = duk_to_lstring(context, index, &size);
    std::string_view text{data, size};
    if (is_utf8(text)) return std::string{text};
    std::string out;
    while (!text.empty()) {
        if (starts_with_surrogate(text, 0xD800) && starts_with_surrogate(text.substr(3), 0xDC00)) {
            const std::uint32_t high = code_of(text.substr(0, 3)) & 0x3FFU;
            append_code(out, 0x10000 + (high << 10U) + (code_of(text.substr(3, 3)) & 0x3FFU));
            text.remove_prefix(6);
            continue;
        }
        const std::string_view sequence = first_sequence(text);
        out += is_utf8(sequence) ? sequence : replacement;
        text.remove_prefix(sequence.size());
    }
    return out;
}

}  // namespace strake::duktape
