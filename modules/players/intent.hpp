// What stands between a player's call and the game's code.
#pragma once

#include <strake/module.hpp>

namespace strake::players {

void provide_intent(Module& module);

}  // namespace strake::players
