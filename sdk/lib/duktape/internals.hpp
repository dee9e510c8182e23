// What duktape's public interface cannot do. engine.cxx has the code.
#pragma once

#include <string>
#include <vector>

#include <duktape.h>

namespace strake::duktape::internals {

void* udata_of(duk_context* context);

/// Unlike `duk_freeze`, it also fixes an array's length. `thaw` undoes it for an array.
void freeze(duk_context* context, duk_idx_t index);
void thaw(duk_context* context, duk_idx_t index);

struct Frozen {
    std::vector<void*> regexes;
    /// About the first thing that cannot be frozen; empty if there is none.
    std::string kind;
    std::string name;
    std::string file;
};

/// Freezes all that can be reached from an object, the variables of closures included.
Frozen freeze_deeply(duk_context* context, duk_idx_t index,
                     bool (*is_spared)(const char* variable));

}  // namespace strake::duktape::internals
