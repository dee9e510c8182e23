#pragma once

#include <strake/module.hpp>

namespace strake::world {

void provide_changing(Module& module);
void provide_drawing(Module& module);
void provide_finding(Module& module);
void provide_inspecting(Module& module);

}  // namespace strake::world
