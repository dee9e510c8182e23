// Values as YAML that people will edit.
#pragma once

#include <string>

#include <strake/value.hpp>

namespace strake::importer {

/// On one line, with quotes only where they are needed.
std::string yaml_of(View value);

/// `key: value` and a line end, after `depth` indents.
std::string yaml_line(std::size_t depth, View key, View value);

}  // namespace strake::importer
