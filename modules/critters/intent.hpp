// What a client reports of its prediction: where it stopped, that it arrived, and how it faces.
#pragma once

#include <strake/module.hpp>

namespace strake::critters {

void provide_intent(Module& module);

}  // namespace strake::critters
