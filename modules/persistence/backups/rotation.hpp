// The folder of scheduled backups.
#pragma once

#include "backup.hpp"

namespace strake::persistence {

struct Rotation {
    fs::path data;
    fs::path folder;
    std::size_t keep = 0;
};

/// Writes the next backup, and only then removes the schedule's own older ones beyond `keep`.
/// Returns its path.
fs::path rotate_backups(const Rotation& rotation, const Snapshot& snapshot,
                        const Progress& progress);

}  // namespace strake::persistence
