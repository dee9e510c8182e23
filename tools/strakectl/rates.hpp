// What happened between two readings of `stats`.
#pragma once

#include <strake/value.hpp>

namespace strake::ctl {

/// `after`, with its totals turned into rates: see `top` in docs/console.md. If `before` is nil,
/// or from before a restart, they are averages since the start.
Value rates_between(View before, View after);

}  // namespace strake::ctl
