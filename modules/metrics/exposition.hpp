// Prometheus's text format, version 0.0.4.
#pragma once

#include <string>

#include <strake/value.hpp>

namespace strake::metrics {

/// From the result of `console::stats`. A figure that it lacks is left out.
std::string exposition_of(View stats);

}  // namespace strake::metrics
