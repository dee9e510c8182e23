// Entities and changes as bytes. Each function appends to `out`.
#pragma once

#include <span>
#include <string>

#include "numbers.hpp"
#include "view.hpp"

namespace strake::replication {

/// A list of whole entities. Without `numbers`, every property goes by name.
void write_entities(std::string& out, std::span<const Shown> view, const Numbers* numbers);
/// A `set` or `set_element` message.
void write_delta(std::string& out, const strake_change& change, const Numbers& numbers);

}  // namespace strake::replication
