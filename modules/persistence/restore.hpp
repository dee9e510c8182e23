// Bringing a stored world back to life.
#pragma once

#include <strake/task.hpp>

#include "database.hpp"

namespace strake::persistence {

/// Once per process, before any other job. Refuses if anything stored cannot be loaded.
void restore(const Task& task, const Database& database);

}  // namespace strake::persistence
