// The countdown to a shutdown.
#pragma once

#include <strake/module.hpp>

namespace strake::players {

void provide_countdown(Module& module);

/// Empty without a countdown.
std::optional<std::int64_t> seconds_until_shutdown(const Job& job);

}  // namespace strake::players
