// For a module that reads files in `on_prepare` as well as in its body.
#pragma once

#include <strake/task.hpp>

namespace strake {

/// In `on_prepare` only. Replaces what `Module::remember` will give if a rollback makes this
/// version again.
inline constexpr TaskOperation<void(View)> remember_prepared{
    "modules.remember",
    {{"inputs"}, "Keep what a version has read from files, for a rollback", Callers::modules}};

}  // namespace strake
