// An image's size from its header, so that a huge one is turned down before it is decoded.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "game/frontend/renderer.hpp"

namespace strake::game {

/// A sheet or a tileset is cut into pieces, and so may be larger than a texture.
inline constexpr int max_sheet_side = 16'384;
inline constexpr int max_sheet_pixels = 2 * max_image_side * max_image_side;

/// A width and a height of four big-endian bytes each, if they are within those limits.
inline std::optional<std::pair<int, int>> image_size(std::string_view bytes) {
    if (bytes.size() < 8) return {};
    const auto side = [&](std::size_t at) {
        std::uint32_t sum = 0;
        for (const char byte : bytes.substr(at, 4))
            sum = sum << 8U | static_cast<std::uint8_t>(byte);
        return sum > max_sheet_side ? 0 : static_cast<int>(sum);
    };
    if (side(0) == 0 || side(4) == 0 || side(0) * side(4) > max_sheet_pixels) return {};
    return std::pair{side(0), side(4)};
}

inline std::optional<std::pair<int, int>> png_size(std::string_view file) {
    using std::string_view_literals::operator""sv;
    constexpr auto start = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR"sv;
    if (!file.starts_with(start)) return {};
    return image_size(file.substr(start.size()));
}

}  // namespace strake::game
