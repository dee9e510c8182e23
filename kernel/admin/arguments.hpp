// A console request's arguments: as an operation takes them, and as a record may show them.
#pragma once

#include "../declarations.hpp"

namespace strake::kernel {

inline constexpr std::string_view hidden_value = "(hidden)";

/// One for each parameter, from a map by name, a list by position, or nil. Refuses a mistake.
Value positional(std::string_view operation, const Signature& signature, View given);

/// A copy in which whatever stands under a secret's name is `hidden_value`.
Value without_secrets(View value);

/// Arguments by name for the audit log and the event stream: no secrets, and nothing bulky.
Value for_the_record(const Signature& signature, View args);

}  // namespace strake::kernel
