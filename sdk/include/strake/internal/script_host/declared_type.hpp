// Types as scripts spell them. Link strake::script_host.
#pragma once

#include <string_view>

#include <strake/types.hpp>

namespace strake::script_host {

/// As `parse_type`, with `set<K>` for `map<K,bool>`. Throws duktape::Mistake for an unknown word.
ValueType declared_type(std::string_view text);

}  // namespace strake::script_host
