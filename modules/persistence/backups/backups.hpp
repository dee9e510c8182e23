// The operator's side of backups: operations, settings and the schedule.
#pragma once

#include <functional>

#include <strake/module.hpp>

#include "../store.hpp"

namespace strake::persistence {

/// Returns what a start must do before it first opens the database: any restore that is due.
std::function<void(const Task&)> provide_backups(Module& module, Store& store);

}  // namespace strake::persistence
