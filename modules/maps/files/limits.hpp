// What one map may ask of the interpreter, beyond the reader's limits. docs/limits.md states
// these.
#pragma once

#include <strake/internal/tiled/limits.hpp>

namespace strake::map_files {

using namespace tiled;

/// Cells examined under objects; a polygon's count once for each corner.
inline constexpr std::int64_t max_object_cells = 32'000'000;
/// Static items, spawns, warps and entrances.
inline constexpr std::int64_t max_things = 250'000;
inline constexpr std::size_t max_warnings = 100;

}  // namespace strake::map_files
