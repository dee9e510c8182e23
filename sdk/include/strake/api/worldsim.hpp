// The slow loop: time of day, factions, travellers, the director and minds.
#pragma once

#include <strake/api/worldsim/calendar.hpp>
#include <strake/api/worldsim/director.hpp>
#include <strake/api/worldsim/factions.hpp>
#include <strake/api/worldsim/facts.hpp>
#include <strake/api/worldsim/minds.hpp>
#include <strake/api/worldsim/travel.hpp>

namespace strake::worldsim {

inline constexpr Interface api{"worldsim", 1};

}  // namespace strake::worldsim
