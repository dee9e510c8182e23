// Turns normalised text into a tree.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <strake/yaml.hpp>

namespace strake::yaml {

/// What the parts of one file share, limits included.
struct Reading {
    std::string_view source_name;
    std::vector<std::string> duplicates{};
    std::size_t nodes = 0;
    std::size_t copied_bytes = 0;
    /// Why the last refusal came: a limit of the whole file, or an alias without its anchor.
    bool exhausted = false;
    bool lacked_anchor = false;
};

/// `text` is whole lines of the file. Refuses with `bad_yaml` for any error but a duplicate key.
YamlNode parse_part(std::string_view text, std::size_t lines_before, Reading& reading);

}  // namespace strake::yaml
