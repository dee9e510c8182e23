// Console requests that a module makes without waiting for them.
#pragma once

#include <strake/console.hpp>

namespace strake::console {

/// Like `run`, but it returns at once, and no thread waits for the request. When that has ended,
/// the task named `then` is started with (`context`, "", the result), or with (`context`, the
/// error's code, its message). Refuses with `unknown_operation` if there is no such task.
inline constexpr TaskOperation<void(std::string, Role, std::string, Value, std::string, Value)>
    start{"console.start",
          {{"name", "role", "op", "args", "then", "context"},
           "Start a console request for a person, and a task when it has ended",
           Callers::modules}};

}  // namespace strake::console
