// What is known of where text is going, and fitting text to it.
#pragma once

#include <cstddef>
#include <limits>
#include <string>
#include <string_view>

namespace strake::ctl {

/// The numbers are those of ANSI's graphic renditions.
enum class Ink {
    plain = 0,
    bold = 1,
    dim = 2,
    inverse = 7,
    red = 31,
    green = 32,
    yellow = 33,
    blue = 34,
    magenta = 35,
    cyan = 36
};

/// By default a file or a pipe: endless and plain.
struct Canvas {
    static constexpr std::size_t endless = std::numeric_limits<std::size_t>::max() / 2;

    std::size_t columns = endless;
    std::size_t rows = endless;
    bool colours = false;

    std::string paint(Ink ink, std::string_view text) const;
};

/// In a terminal's columns. Here and below, `text` has been through `printable`.
std::size_t width_of(std::string_view text);
/// At most `width` columns, ending in an ellipsis if something is missing.
std::string clip(std::string_view text, std::size_t width);
/// Likewise, but it is the start that goes missing.
std::string clip_start(std::string_view text, std::size_t width);
std::string pad_right(std::string_view text, std::size_t width);
std::string pad_left(std::string_view text, std::size_t width);

/// `1234.5`
std::string with_decimals(double number, int decimals);
/// `[####......]` for 0.4 and a width of 10.
std::string meter(double share, std::size_t width);

}  // namespace strake::ctl
