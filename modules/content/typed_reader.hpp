// Turns YAML into values of a declared type, such as `list<{proto:prototype,at:cell?}>`.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include <strake/yaml.hpp>

#include "problems.hpp"

namespace strake::content {

class TypedReader {
public:
    /// `prototypes` is sorted. Both arguments must outlive the reader.
    TypedReader(std::span<const std::string> prototypes, Problems& problems)
        : prototypes_(prototypes), problems_(problems) {}

    /// Adds a problem, which names `key`, for each part that does not fit. A type whose name means
    /// nothing here is checked only against `kind`, a `name_of(Kind)`.
    Value read(const YamlNode& node, std::string_view key, std::string_view type,
               std::string_view kind = name_of(Kind::nil)) const;

private:
    Value read_list(const YamlNode& node, std::string_view key, std::string_view item_type) const;
    Value read_map(const YamlNode& node, std::string_view key, std::string_view types) const;
    Value read_struct(const YamlNode& node, std::string_view key, std::string_view fields) const;
    Value read_cell(const YamlNode& node, std::string_view key) const;
    Value read_reference(const YamlNode& node, std::string_view key) const;
    Value read_plain(const YamlNode& node, std::string_view key, std::string_view kind) const;
    bool expect(const YamlNode& node, std::string_view key, std::string_view kind) const;

    std::span<const std::string> prototypes_;
    Problems& problems_;
};

}  // namespace strake::content
