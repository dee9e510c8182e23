// The encodings in which Tiled writes a layer's tiles.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace strake::tiled {

/// Exactly `count` tile ids, flip bits included. Memory is bounded by `count` whatever the text
/// claims. Refuses with `bad_map`.
std::vector<std::uint32_t> decode_tiles(std::string_view text, std::string_view encoding,
                                        std::string_view compression, std::size_t count);

}  // namespace strake::tiled
