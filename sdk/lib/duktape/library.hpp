// Built-ins that are written in JavaScript.
#pragma once

#include <duktape.h>

namespace strake::duktape {

/// The value of `code`. In a stack, its functions are not taken for the console's `eval`.
void push_built_in(duk_context* context, const char* code);

/// What duktape lacks of the later standards' most used functions.
void add_later_built_ins(duk_context* context);

}  // namespace strake::duktape
