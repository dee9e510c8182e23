// The parts of the module that no other part calls.
#pragma once

#include <strake/module.hpp>

namespace strake::combat {

void provide_attacks(Module& module);
void provide_consuming(Module& module);
void provide_content_check(Module& module);

}  // namespace strake::combat
