// What one map may ask of the reader. docs/limits.md states these.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <strake/failure.hpp>

namespace strake::tiled {

/// Of a map together with its tilesets and templates.
inline constexpr std::size_t max_bytes = std::size_t{64} << 20U;
inline constexpr std::size_t max_linked_files = 1024;
/// XML tags and attributes, or JSON values other than tiles, in one file.
inline constexpr std::size_t max_nodes = 2'000'000;
inline constexpr std::size_t max_nesting = 100;
inline constexpr std::size_t max_properties = 4096;
/// In all layers.
inline constexpr std::int64_t max_tiles = 64'000'000;
/// Names and properties that objects copy from templates and tiles.
inline constexpr std::int64_t max_copied_bytes = std::int64_t{64} << 20U;

/// Counts towards a limit, and refuses with `too_large` past it.
class Budget {
public:
    Budget(std::int64_t limit, std::string_view unit) : limit_(limit), unit_(unit) {}

    void spend(std::int64_t amount) {
        if (amount > limit_ - spent_) {
            refuse("too_large", "the map is beyond the limit of ", limit_, " ", unit_);
        }
        spent_ += amount;
    }

private:
    std::int64_t limit_;
    std::string_view unit_;
    std::int64_t spent_ = 0;
};

}  // namespace strake::tiled
