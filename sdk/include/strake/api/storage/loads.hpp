// What the storage module is busy with.
#pragma once

#include <strake/declarations.hpp>

namespace strake::storage {

/// How many entities have been asked for and are still on their way from the disk.
inline constexpr Gauge loads_pending{"loads_pending"};

}  // namespace strake::storage
