// Carries refusals, faults and aborts into scripts, and their errors out.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include <strake/internal/script_host/errors.hpp>

namespace strake::scripting {

class Engine;

/// A bug in a script, with its file, line and stack.
class ScriptError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

class Failures {
public:
    /// Defines `Refusal` and `refuse`.
    explicit Failures(Engine& engine);

    /// Pushes what a script is to see of it.
    void push(const std::exception& error);
    script_host::Refusals& refusals() { return refusals_; }
    /// Also stops the heap.
    void push_abort();

    /// The binding throws about a function that has returned, and so is not in the error's stack.
    enum class Thrower : std::uint8_t { script, binding };
    /// After a protected call that failed or was stopped: pops what it left, and throws Refusal,
    /// Fault, Abort or ScriptError. `place` serves if the error has none.
    [[noreturn]] void rethrow(std::string_view place, Thrower thrower);
    /// At the start of an outermost call.
    void forget_stop() { reported_stop_.clear(); }

private:
    Engine& engine_;
    script_host::Refusals refusals_;
    /// One limit ends all nested calls, and only the innermost is at fault.
    std::string reported_stop_;
};

}  // namespace strake::scripting
