// Accounts that have a password: making them, checking it and changing it.
#pragma once

#include <strake/module.hpp>

#include "throttle.hpp"

namespace strake::accounts {

void provide_passwords(Module& module, const Throttle& throttle);

}  // namespace strake::accounts
