// What an account may do: its roles and its ban.
#pragma once

#include <strake/module.hpp>

namespace strake::accounts {

void provide_standing(Module& module);

}  // namespace strake::accounts
