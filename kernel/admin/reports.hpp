// The kernel's state as values for the console. None takes a world lock.
#pragma once

#include "../core.hpp"

namespace strake::kernel {

/// {state, entities, ..., and each gauge}
Value status_report(Core& core, std::string_view state, const std::vector<std::string>& warnings);
/// The same with the gauges apart, and what the process and its jobs cost.
Value stats_report(Core& core, std::string_view state, const std::vector<std::string>& warnings);
/// What `caller` may call: [{name, help, module, params: [{name, type}], result, role, task}]
Value help_report(const Bindings& bindings, std::uint32_t caller);
/// [{name, offers, needs, uses, used_by}]
Value dependency_report(const Bindings& bindings);
/// See strake::describe_schema.
Value schema_report(const Bindings& bindings);
/// By handler, or summed by module; costliest first.
Value usage_report(Core& core, bool by_module);
/// Jobs whose handler is absent: [{handler, jobs}]
Value held_report(const Core& core);

}  // namespace strake::kernel
