// Strict YAML that remembers where everything was written. Link strake::yaml.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <strake/value.hpp>

namespace strake {

struct YamlNode {
    /// `file:line:column`, counted from 1. For a map's entry, that of its key.
    std::string place;
    /// Set on the entries of a map.
    std::string key;
    Kind kind = Kind::nil;
    /// The value, unless this is a list or a map. Only `true` and `false` are booleans, numbers
    /// are decimal, `null`, `~` and nothing are nil, and all else, or anything quoted, is text.
    Value scalar;
    /// A list's items or a map's entries, in the order written.
    std::vector<YamlNode> children;

    /// A map's entry, or null.
    const YamlNode* find(std::string_view wanted) const;
    Value to_value() const;
};

/// One document. Refuses with `bad_yaml` and a message that starts with the place: for syntax
/// errors, duplicate keys, further documents, and limits on size, nodes and depth.
YamlNode parse_yaml(std::string_view text, std::string_view source_name);
/// Places name the file as `path` spells it.
YamlNode read_yaml(const std::string& path);

/// The size of the largest file.
inline constexpr std::size_t max_yaml_bytes = std::size_t{4} << 20U;

/// What could be read of a file that may have errors.
struct SalvagedYaml {
    /// Without the later of two equal keys, and without the entries in `lost`.
    YamlNode root;
    /// Each starts with its place.
    std::vector<std::string> errors;
    /// The top-level keys whose entries have a syntax error.
    std::vector<std::string> lost;
};

/// Like `parse_yaml`, but it goes on after a duplicate key, and after a syntax error with the next
/// top-level key.
SalvagedYaml salvage_yaml(std::string_view text, std::string_view source_name);

}  // namespace strake
