// The text of a YAML file, in the one encoding that the parser is given.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <strake/yaml.hpp>

namespace strake::yaml {

inline constexpr std::size_t max_bytes = max_yaml_bytes;

[[noreturn]] void reject(std::string_view place, std::string_view why);

/// UTF-8 without a byte order mark, with every line ended by LF. Accepts UTF-8 and UTF-16 with
/// any line ends. Refuses bad encodings and control characters.
std::string normalize(std::string_view bytes, std::string_view source_name);

}  // namespace strake::yaml
