// Prototypes from YAML files. A module reads them as the values that its entities inherit.
#pragma once

#include <strake/declarations.hpp>

namespace strake::content {

inline constexpr Interface api{"content", 1};

}  // namespace strake::content
