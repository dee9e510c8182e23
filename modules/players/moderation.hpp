#pragma once

#include <strake/module.hpp>

namespace strake::players {

void provide_moderation(Module& module);

}  // namespace strake::players
