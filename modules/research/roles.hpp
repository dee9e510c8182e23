// Who may do what for a faction.
#pragma once

#include "ledger.hpp"

namespace strake::research {

/// The ledger of the actor's faction. Refuses with `unable`, `no_faction` or `forbidden`.
Ledger authorise(const Job& job, Entity actor, Role needed);

}  // namespace strake::research
