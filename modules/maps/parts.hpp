// The parts of the module that the others reach only through operations and events.
#pragma once

#include <strake/module.hpp>

namespace strake::maps {

void provide_blocking(Module& module);
void provide_loading(Module& module);
void provide_paths(Module& module);
void provide_picture(Module& module);
void provide_statics(Module& module);
void provide_steps(Module& module);
void provide_terrain(Module& module);

}  // namespace strake::maps
