// Who takes part, and what they want.
#pragma once

#include "match.hpp"

namespace strake::rounds {

/// Makes the roster agree with the world, which may have changed while the module was absent.
void recount(const Match& match);

}  // namespace strake::rounds
