// Who is there, for the console and for other modules.
#pragma once

#include <strake/module.hpp>

namespace strake::players {

void provide_listing(Module& module);

}  // namespace strake::players
