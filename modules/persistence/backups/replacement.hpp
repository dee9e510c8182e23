// Puts a backup in the place of the data folder's world, before that is opened.
#pragma once

#include <string>

#include "backup.hpp"

namespace strake::persistence {

struct Replacement {
    /// Empty for none.
    std::string backup;
    /// To repeat a restore: one more than the number of restores that the world has had.
    std::int64_t again = 0;
    /// Whether this start carries out what `order_restore` has left.
    bool takes_orders = true;
};

/// Has the next start restore this backup.
void order_restore(const fs::path& data, const fs::path& backup);

/// Also finishes one that was killed. A refusal of the backup leaves the data folder as it was.
void replace_world(Host host, const fs::path& data, const Replacement& wanted,
                   const Progress& progress);

/// Keeps a number above every id in a file outside the database, where a restore finds it however
/// damaged that is.
Scribe id_boundary_keeper(const fs::path& data);

}  // namespace strake::persistence
