// Brings the stored world to life at a start.
#pragma once

#include <vector>

#include <strake/task.hpp>

#include "repairs.hpp"

namespace strake::persistence {

struct Restored {
    /// Holders first, here and in each list of `on_disk`.
    std::vector<Id> live;
    /// For each entity that is loaded on demand, itself and all that it holds.
    std::vector<std::vector<Id>> on_disk;
};

/// Resumes the journal and loads the rows. Once all are loaded, one batch stores what migrations
/// changed and sets damaged rows aside.
Restored restore(const Task& task, Database& database, const Repairs& repairs);

/// Once the journal is being stored, since these jobs make entities.
void announce(const Task& task, const Restored& restored);

}  // namespace strake::persistence
