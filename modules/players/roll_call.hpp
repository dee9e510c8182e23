// Makes up for jobs that never committed, because a build was faulty or a subscriber overran.
#pragma once

#include "player.hpp"

namespace strake::players {

void provide_roll_call(Module& module);

}  // namespace strake::players
