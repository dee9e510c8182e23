// How the client refers to a script's function.
#pragma once

#include <cstdint>

namespace strake::game::scripts {

/// From `Runtime::keep_callback`. Numbers are not reused.
enum class Callback : std::uint32_t {};

}  // namespace strake::game::scripts
