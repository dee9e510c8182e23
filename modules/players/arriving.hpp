// Logging in and resuming: the gates as far as `spawned`.
#pragma once

#include "characters.hpp"

namespace strake::players {

void provide_arriving(Module& module, const Start& start);

}  // namespace strake::players
