#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>
#include <system_error>
#include <vector>

#include <strake/failure.hpp>
#include <strake/text.hpp>

#include "character.hpp"

namespace strake {
namespace {

constexpr std::string_view hex_digits = "0123456789abcdef";
constexpr std::size_t max_compared_length = 100;

template <class Number>
void append_chars(std::string& out, Number number) {
    std::array<char, 32> digits{};
    const auto end = std::to_chars(digits.begin(), digits.end(), number).ptr;
    out.append(digits.begin(), end);
}

/// Counts insertions, deletions, substitutions and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> before_last(b.size() + 1);
    std::vector<std::size_t> last(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(last.begin(), last.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t substituted = last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, substituted});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], before_last[j - 2] + 1);
            }
        }
        before_last.swap(last);
        last.swap(row);
    }
    return last[b.size()];
}

}  // namespace

void detail::append(std::string& out, std::string_view piece) {
    out += piece;
}

void detail::append_number(std::string& out, std::int64_t number) {
    append_chars(out, number);
}

void detail::append_number(std::string& out, std::uint64_t number) {
    append_chars(out, number);
}

void detail::append_number(std::string& out, double number) {
    append_chars(out, number);
}

std::string join(std::span<const std::string> pieces, std::string_view separator) {
    std::string out;
    for (const std::string& piece : pieces) {
        if (&piece != pieces.data()) out += separator;
        out += piece;
    }
    return out;
}

std::string did_you_mean(std::string_view given, std::span<const std::string> known) {
    if (given.size() > max_compared_length) return "";
    const std::string* nearest = nullptr;
    std::size_t best = std::clamp<std::size_t>(given.size() / 3, 1, 3) + 1;
    for (const std::string& candidate : known) {
        const auto [shorter, longer] = std::minmax({given.size(), candidate.size()});
        if (longer - shorter >= best) continue;
        const std::size_t distance = edit_distance(given, candidate);
        if (distance >= best) continue;
        best = distance;
        nearest = &candidate;
    }
    return nearest != nullptr ? cat("; did you mean '", *nearest, "'?") : "";
}

bool is_utf8(std::string_view text) {
    if (std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; })) return true;
    while (!text.empty()) {
        const std::size_t length = detail::first_character(text).length;
        if (length == 0) return false;
        text.remove_prefix(length);
    }
    return true;
}

std::string printable(std::string_view text) {
    std::string out;
    while (!text.empty()) {
        const auto [code, length] = detail::first_character(text);
        const std::string_view bytes = text.substr(0, std::max<std::size_t>(length, 1));
        if (detail::is_control(code)) {
            for (const char byte : bytes) out += cat("\\x", to_hex({&byte, 1}));
        } else {
            out += bytes;
        }
        text.remove_prefix(bytes.size());
    }
    return out;
}

std::string to_hex(std::string_view bytes) {
    std::string out;
    for (const char c : bytes) {
        const auto byte = static_cast<unsigned char>(c);
        out += hex_digits[byte >> 4U];
        out += hex_digits[byte & 0xfU];
    }
    return out;
}

std::string from_hex(std::string_view hex) {
    if (hex.size() % 2 != 0) refuse("bad_hex", "expected an even number of hex digits");
    std::string out;
    for (std::size_t at = 0; at < hex.size(); at += 2) {
        unsigned char byte = 0;
        const char* pair = &hex[at];
        if (std::from_chars(pair, pair + 2, byte, 16).ptr != pair + 2) {
            refuse("bad_hex", "'", printable(hex.substr(at, 2)), "' is not hex");
        }
        out += static_cast<char>(byte);
    }
    return out;
}

std::string error_text(int number) {
    return std::generic_category().message(number);
}

}  // namespace strake
