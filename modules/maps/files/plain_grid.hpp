// Maps drawn with one character a cell, as in the Moving AI benchmarks.
#pragma once

#include <string>
#include <string_view>

#include "map_data.hpp"

namespace strake::map_files {

/// `text` comes from `decode_text`. Refuses with `bad_map`, naming the place.
MapData read_plain_grid(const std::string& path, std::string_view text);

}  // namespace strake::map_files
