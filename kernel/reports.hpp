// The kernel's state as values for the console. None takes a world lock.
#pragma once

#include "core.hpp"

namespace strake::kernel {

/// {state, entities, ..., and each gauge}
Value status_report(Core& core, std::string_view state);
/// What admins may call: [{name, help, module, params: [{name, type}], result}]
Value help_report(const Bindings& bindings);
/// See strake::describe_schema.
Value schema_report(const Bindings& bindings);
/// By handler, or summed by module; costliest first.
Value usage_report(Core& core, bool by_module);
/// Jobs whose handler is absent: [{handler, jobs}]
Value held_report(const Core& core);

}  // namespace strake::kernel
