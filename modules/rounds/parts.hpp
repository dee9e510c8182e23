// The parts of the module, each of which declares and provides its own.
#pragma once

#include <strake/module.hpp>

#include "match.hpp"

namespace strake::rounds {

void provide_content_check(Module& module, const Settings& settings);
void provide_guards(Module& module, const Settings& settings);
void provide_judge(Module& module, const Settings& settings);
void provide_match(Module& module);
void provide_phases(Module& module, const Settings& settings);
void provide_roster(Module& module, const Settings& settings);
void provide_start(Module& module, const Settings& settings);
void provide_stays(Module& module, const Settings& settings);

}  // namespace strake::rounds
