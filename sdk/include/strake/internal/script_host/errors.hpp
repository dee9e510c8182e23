// What scripts throw, and where. Link strake::script_host.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <strake/internal/duktape/heap.hpp>
#include <strake/internal/script_host/sources.hpp>

namespace strake::script_host {

struct Frame {
    std::string function;
    std::string place;
};

/// What a script threw.
struct Thrown {
    enum class Kind : std::uint8_t { error, refusal, fault };
    Kind kind = Kind::error;
    /// A refusal's.
    std::string code;
    std::string message = "an error that cannot be shown";
    std::string stack;
};

/// Pops it. Reading it may run the script's own getters, so the heap needs time.
Thrown take_thrown(duk_context* context);

/// Those in scripts, innermost first.
std::vector<Frame> frames_in(std::string_view stack, const Sources& sources);
/// `file:line: message (stack: ...)`. `place` serves if there are no frames.
std::string located(std::string_view place, std::string_view message,
                    const std::vector<Frame>& frames);
/// A syntax error's message with what to do about it; any other as it is.
std::string with_advice_on_syntax(const std::string& message);
/// Of the script that has called the running native function.
std::string calling_place(duk_context* context, const Sources& sources);

void push_error(duk_context* context, duk_errcode_t kind, std::string_view message);

/// Defines the globals `Refusal` and `refuse`.
class Refusals {
public:
    /// Before the heap is frozen. `make` takes a code and a message and calls
    /// `make_from_arguments`; `raise` throws what that makes.
    Refusals(duktape::Heap& heap, duk_c_function make, duk_c_function raise);

    void push(std::string_view code, std::string_view message);
    /// Pushes one with the running function's second argument as its message. Throws Mistake.
    void make_from_arguments(std::string_view code);

private:
    duk_context* context_;
    void* prototype_ = nullptr;
};

}  // namespace strake::script_host
