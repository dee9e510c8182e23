#include <algorithm>

#include <strake/failure.hpp>
#include <strake/text_file.hpp>

namespace strake {
namespace {

constexpr std::string_view utf8_mark = "\xef\xbb\xbf";

/// Lone surrogates come out as bytes that are not UTF-8, and are reported with their line.
void append_code_point(char32_t code, std::string& out) {
    if (code < 0x80) {
        out += static_cast<char>(code);
        return;
    }
    unsigned following = 1;
    if (code >= 0x800) following = code >= 0x10000 ? 3 : 2;
    out += static_cast<char>((0xff80U >> following) | (code >> (6 * following)));
    while (following-- > 0) out += static_cast<char>(0x80U | ((code >> (6 * following)) & 0x3fU));
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
    const auto unit_at = [&](std::size_t at) -> char32_t {
        const char32_t first = static_cast<unsigned char>(bytes[at]);
        const char32_t second = static_cast<unsigned char>(bytes[at + 1]);
        return big_endian ? (first << 8U) | second : (second << 8U) | first;
    };
    std::string text;
    for (std::size_t at = 0; at + 2 <= bytes.size(); at += 2) {
        char32_t code = unit_at(at);
        if ((code >> 10U) == 0x36 && at + 4 <= bytes.size() && (unit_at(at + 2) >> 10U) == 0x37) {
            at += 2;
            code = 0x10000 + ((code & 0x3ffU) << 10U) + (unit_at(at) & 0x3ffU);
        }
        append_code_point(code, text);
    }
    if (bytes.size() % 2 != 0) text += '\xff';
    return text;
}

/// Without a byte order mark, UTF-16 shows in the zero half of its first, ASCII character.
std::string to_utf8(std::string_view bytes) {
    if (bytes.size() >= 2) {
        if (bytes.starts_with("\xfe\xff") || bytes[0] == '\0') return from_utf16(bytes, true);
        if (bytes.starts_with("\xff\xfe") || bytes[1] == '\0') return from_utf16(bytes, false);
    }
    return std::string{bytes};
}

bool is_control_character(char c) {
    return static_cast<unsigned char>(c) < ' ' && c != '\t';
}

void check_line(std::string_view line, std::string_view source_name, std::size_t number,
                std::string_view code) {
    if (!is_utf8(line)) {
        refuse(code, source_name, ":", number,
               ":1: this line is not valid UTF-8 or UTF-16; save the file as UTF-8");
    }
    // Parsers take some control characters for the end of the file or for an escape.
    const auto* control = std::find_if(line.begin(), line.end(), is_control_character);
    if (control != line.end()) {
        refuse(code, source_name, ":", number, ":", control - line.begin() + 1,
               ": the control character ", printable({control, 1}), " is not allowed");
    }
}

std::string_view first_line_of(std::string_view text) {
    const auto is_end = [](char c) { return c == '\n' || c == '\r'; };
    return {text.begin(), std::ranges::find_if(text, is_end)};
}

}  // namespace

std::string decode_text(std::string_view bytes, std::string_view source_name,
                        std::string_view refusal_code) {
    const std::string decoded = to_utf8(bytes);
    std::string_view rest = decoded;
    while (rest.starts_with(utf8_mark)) rest.remove_prefix(utf8_mark.size());
    if (rest.starts_with("{\\rtf")) {
        refuse(refusal_code, source_name, ":1:1: this is rich text; save the file as plain text");
    }
    std::string text;
    for (std::size_t number = 1; !rest.empty(); ++number) {
        const std::string_view line = first_line_of(rest);
        check_line(line, source_name, number, refusal_code);
        text.append(line).push_back('\n');
        rest.remove_prefix(line.size());
        if (rest.starts_with('\r')) rest.remove_prefix(1);
        if (rest.starts_with('\n')) rest.remove_prefix(1);
    }
    return text;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view white_space = " \t\r\n";
    const std::size_t first = text.find_first_not_of(white_space);
    if (first == std::string_view::npos) return "";
    return text.substr(first, text.find_last_not_of(white_space) - first + 1);
}

std::string lower_case(std::string_view text) {
    std::string lower{text};
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

}  // namespace strake
