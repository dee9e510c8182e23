// The parts of the module, each of which declares and provides its own.
#pragma once

#include <strake/module.hpp>

namespace strake::research {

void provide_benches(Module& module);
void provide_content_check(Module& module);
void provide_ledger(Module& module);
void provide_reports(Module& module);
void provide_roles(Module& module);
void provide_study(Module& module);
void provide_writings(Module& module);

}  // namespace strake::research
