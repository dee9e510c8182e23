#pragma once

#include <strake/job.hpp>

namespace strake::actions {

/// Sets the timer for the next charge, if the target regrows and has no such timer.
void await_growth(const Job& job, Entity target);

}  // namespace strake::actions
