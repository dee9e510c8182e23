// Turns YAML into values of a declared type, such as `list<{proto:prototype,at:cell?}>`.
#pragma once

#include <string_view>
#include <vector>

#include <strake/types.hpp>
#include <strake/yaml.hpp>

#include "problems.hpp"

namespace strake::content {

/// Where a prototype is named, to be checked once all of them are known.
struct Mention {
    std::string place;
    std::string prototype;
};

class TypedReader {
public:
    /// Both must outlive the reader.
    TypedReader(Problems& problems, std::vector<Mention>& mentions)
        : problems_(problems), mentions_(mentions) {}

    /// Adds a problem, which names `key`, for each part that does not fit, and is then nil.
    Value read(const YamlNode& node, std::string_view key, const ValueType& type,
               const Bounds& bounds = {}) const;
    /// Adds a problem unless the node is of that kind.
    bool expect(const YamlNode& node, std::string_view key, Kind kind) const;

private:
    Value read_part(const YamlNode& node, std::string_view key, const ValueType& type) const;
    Value read_map(const YamlNode& node, std::string_view key, const ValueType& type) const;
    Value read_struct(const YamlNode& node, std::string_view key, const ValueType& type) const;
    Value read_leaf(const YamlNode& node, std::string_view key, const ValueType& type) const;

    Problems& problems_;
    std::vector<Mention>& mentions_;
};

}  // namespace strake::content
