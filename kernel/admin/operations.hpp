// The kernel's operations that exist for operators.
#pragma once

#include <strake/module.hpp>

namespace strake::kernel {

class Server;

/// Reports, the console's own requests, streams, the game clock and shutdown. None waits, except
/// `console::run`.
void provide_console(Module& module, Server& server);
/// What shows and changes the loaded modules.
void provide_module_operations(Module& module, Server& server);

}  // namespace strake::kernel
