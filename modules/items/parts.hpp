// The parts of the module, each of which declares its own operations and events.
#pragma once

#include <strake/module.hpp>

namespace strake::items {

class Stacks;

void provide_places(Module& module);
void provide_ledger(Module& module);
void provide_history(Module& module);
void provide_imports(Module& module);
void provide_counts(Module& module, const Stacks& stacks);
void provide_trade(Module& module, const Stacks& stacks);
void provide_handling(Module& module, const Stacks& stacks);

}  // namespace strake::items
