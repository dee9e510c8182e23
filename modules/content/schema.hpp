// What the loaded modules have declared.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <strake/value.hpp>

namespace strake::content {

struct Declared {
    std::string type;
    std::string kind;
    std::string loader;
    /// Empty for all types.
    std::vector<std::string> entity_types;

    bool applies_to(std::string_view entity_type) const;
};

class Schema {
public:
    /// From the result of `describe_schema`.
    explicit Schema(View described);

    const std::vector<std::string>& entity_types() const { return entity_types_; }
    /// Those that declare a property.
    const std::set<std::string, std::less<>>& modules() const { return modules_; }
    /// Null if nobody declares it.
    const Declared* find(std::string_view property) const;
    /// Whether an undeclared key may belong to a module that is not loaded, rather than be a slip.
    bool is_of_absent_module(std::string_view key) const;
    /// "; did you mean...?" for an undeclared key, or nothing.
    std::string suggest(std::string_view key) const;

private:
    std::vector<std::string> entity_types_;
    std::map<std::string, Declared, std::less<>> properties_;
    std::set<std::string, std::less<>> modules_;
};

/// "maps" for "maps.grid"; empty for a key without a dot.
std::string_view module_of(std::string_view key);

}  // namespace strake::content
