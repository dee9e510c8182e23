// What the kernel itself provides. It declares through the SDK, like any module.
#pragma once

#include "bindings.hpp"

namespace strake::kernel {

class Server;

/// The image named "kernel".
ImagePtr builtin_image(Server& server);

}  // namespace strake::kernel
