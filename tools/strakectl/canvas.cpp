#include "canvas.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cwchar>

#include <strake/text.hpp>

namespace strake::ctl {
namespace {

/// Removes the first character, and returns its width.
std::size_t take_character(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    std::size_t length = 1;
    while (length < text.size() && (static_cast<unsigned char>(text[length]) & 0xc0U) == 0x80)
        ++length;
    unsigned code = lead & (0x7fU >> std::min<std::size_t>(length, 7));
    for (const char next : text.substr(1, length - 1))
        code = code << 6U | (static_cast<unsigned char>(next) & 0x3fU);
    text.remove_prefix(length);
    const int width = length == 1 ? 1 : ::wcwidth(static_cast<wchar_t>(code));
    return width < 0 ? 1 : static_cast<std::size_t>(width);
}

std::string padding(std::string_view text, std::size_t width) {
    std::string spaces(width - std::min(width, width_of(text)), ' ');
    return spaces;
}

}  // namespace

std::string Canvas::paint(Ink ink, std::string_view text) const {
    if (!colours || ink == Ink::plain || text.empty()) return std::string{text};
    return cat("\x1b[", static_cast<int>(ink), "m", text, "\x1b[0m");
}

std::size_t width_of(std::string_view text) {
    std::size_t width = 0;
    while (!text.empty()) width += take_character(text);
    return width;
}

std::string clip(std::string_view text, std::size_t width) {
    if (width_of(text) <= width) return std::string{text};
    std::string_view rest = text;
    std::size_t kept = 0;
    for (std::size_t used = take_character(rest); used < width; used += take_character(rest))
        kept = text.size() - rest.size();
    return width == 0 ? "" : cat(text.substr(0, kept), "…");
}

std::string clip_start(std::string_view text, std::size_t width) {
    std::size_t left = width_of(text);
    if (left <= width) return std::string{text};
    while (left >= width && !text.empty()) left -= take_character(text);
    return cat("…", text);
}

std::string pad_right(std::string_view text, std::size_t width) {
    return cat(text, padding(text, width));
}

std::string pad_left(std::string_view text, std::size_t width) {
    return cat(padding(text, width), text);
}

std::string with_decimals(double number, int decimals) {
    std::array<char, 32> digits{};
    const auto [end, error] =
        std::to_chars(digits.begin(), digits.end(), number, std::chars_format::fixed, decimals);
    return error == std::errc{} ? std::string{digits.begin(), end} : cat(number);
}

std::string meter(double share, std::size_t width) {
    const double part = std::isfinite(share) ? std::clamp(share, 0.0, 1.0) : 0;
    const auto full = static_cast<std::size_t>(std::lround(part * static_cast<double>(width)));
    return cat("[", std::string(full, '#'), std::string(width - full, '.'), "]");
}

}  // namespace strake::ctl
