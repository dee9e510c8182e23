// Making maps: from prototypes, from files, and once at the first start.
#pragma once

#include <strake/module.hpp>

namespace strake::maps {

/// `create`, `find`, spawns, the loaders, and their settings.
void provide_creation(Module& module);

}  // namespace strake::maps
