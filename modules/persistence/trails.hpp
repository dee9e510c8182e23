// Keeps the trails of strake/api/storage/trails.hpp. Entries are keyed by epoch first, so adding
// one is a single put, and the oldest are adjacent when it is time to prune them.
#pragma once

#include <strake/api/storage/trails.hpp>

#include "store.hpp"

namespace strake::persistence::trails {

/// As storage::trail describes.
storage::Trail read_trail(const Snapshot& snapshot, Id subject, std::optional<std::int64_t> before);

/// Refuses with `damaged_world` if the record that says which entries there are is unfit. Every
/// write that adds one would fail.
void check_extent(const Snapshot& snapshot);

void provide_trails(Module& module, Store& store);

}  // namespace strake::persistence::trails
