// Puts C++ functions where scripts can call them. Link strake::script_host.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include <duktape.h>

namespace strake::script_host {

struct Native {
    const char* name;
    duk_c_function function;
    /// Or DUK_VARARGS.
    duk_idx_t arguments;
    /// For `duk_get_current_magic`.
    duk_int_t magic = 0;
};

/// To the object on top of the stack.
void add_natives(duk_context* context, std::initializer_list<Native> natives);

/// Pushes it, and gives what a native function then returns.
inline duk_ret_t return_flag(duk_context* context, bool flag) {
    duk_push_boolean(context, flag ? 1 : 0);
    return 1;
}

/// `place`, and the running function's arguments as `console.log` shows them.
std::string console_line(duk_context* context, std::string_view place);

}  // namespace strake::script_host
