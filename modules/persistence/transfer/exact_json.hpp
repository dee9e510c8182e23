// JSON that gives back the value that was written. A real has a point or an exponent, bytes are
// {"$bytes": hex}, and a map with a key that is not text or starts with '$' is {"$map": [[k, v]]}.
#pragma once

#include <string>
#include <string_view>

#include <strake/value.hpp>

namespace strake::persistence::transfer {

/// Appends one line, without its end.
void write_json(View value, std::string& out);

/// Refuses with `malformed`.
Value read_json(std::string_view text);

}  // namespace strake::persistence::transfer
