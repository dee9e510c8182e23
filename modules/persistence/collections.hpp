// A collection is a stored entity that holds one entity for each key.
#pragma once

#include <strake/module.hpp>

namespace strake::collections {

/// Provides strake/api/collections.hpp.
void provide_collections(Module& module);

}  // namespace strake::collections
