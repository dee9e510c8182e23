#pragma once

#include <strake/module.hpp>

namespace strake::players {

void provide_offline(Module& module);

}  // namespace strake::players
