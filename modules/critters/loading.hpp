// Critters that come from disk, and go there.
#pragma once

#include <strake/module.hpp>

namespace strake::critters {

void provide_loading(Module& module);

}  // namespace strake::critters
