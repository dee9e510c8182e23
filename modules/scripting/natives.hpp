// Puts C++ functions where scripts can call them.
#pragma once

#include <exception>

#include <strake/internal/script_host/natives.hpp>

#include "engine.hpp"

namespace strake::scripting {

using script_host::add_natives;
using script_host::return_flag;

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

}  // namespace strake::scripting
