// The settings and operations for migrations and damaged records.
#pragma once

#include <vector>

#include "rules.hpp"
#include "store.hpp"

namespace strake::persistence {

/// What a start is told.
struct Repairs {
    std::vector<Rule> rules;
    std::size_t max_damaged = 0;
    bool dry_run = false;
};

/// The result lives as long as the module.
const Repairs& provide_repairs(Module& module, Store& store);

}  // namespace strake::persistence
