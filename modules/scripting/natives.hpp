// Puts C++ functions where scripts can call them.
#pragma once

#include <exception>
#include <initializer_list>

#include "engine.hpp"

namespace strake::scripting {

/// Turns what `body` throws into a script's error. Duktape's own errors pass through.
template <class Body>
duk_ret_t guarded(Engine& engine, const Body& body) {
    try {
        return body();
    } catch (const Abort&) {
        engine.failures().push_abort();
    } catch (const std::exception& error) {
        engine.failures().push(error);
    }
    return duk_throw(engine.context());
}

/// `Body` finds its arguments on duktape's stack, and returns 1 if it has pushed a result.
template <duk_ret_t (*Body)(Engine&)>
duk_ret_t native(duk_context* context) {
    Engine& engine = Engine::of(context);
    return guarded(engine, [&] { return Body(engine); });
}

struct Native {
    const char* name;
    duk_c_function function;
    /// Or DUK_VARARGS.
    duk_idx_t arguments;
    /// For `duk_get_current_magic`.
    duk_int_t magic = 0;
};

/// To the object on top of the stack.
inline void add_natives(duk_context* context, std::initializer_list<Native> natives) {
    for (const Native& each : natives) {
        duk_push_c_function(context, each.function, each.arguments);
        duk_set_magic(context, -1, each.magic);
        duktape::define(context, -2, each.name);
    }
}

/// Pushes it, and gives what a native function then returns.
inline duk_ret_t return_flag(duk_context* context, bool flag) {
    duk_push_boolean(context, flag ? 1 : 0);
    return 1;
}

}  // namespace strake::scripting
