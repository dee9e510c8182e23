// The TypeScript declarations that fill in the empty interfaces of sdk/scripting/*.d.ts.
#pragma once

#include <string>

#include "schema.hpp"

namespace strake::ctl::typescript {

/// Entity types with their properties, and prototypes.
std::string declare_entities(const Schema& schema);
/// Operations, tasks and events, and a global for each prefix of operations.
std::string declare_calls(const Schema& schema);

}  // namespace strake::ctl::typescript
