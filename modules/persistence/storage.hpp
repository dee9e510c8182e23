// The module's life cycle.
#pragma once

#include <strake/module.hpp>

#include "database.hpp"

namespace strake::persistence {

/// Declares the whole module. `disk` must live as long as it does.
void provide_storage(Module& module, leveldb::Env& disk);

}  // namespace strake::persistence
