// What the loaded modules have declared, content itself among them.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <strake/types.hpp>

namespace strake::content {

struct Declared {
    ValueType type;
    Kind kind = Kind::nil;
    Bounds bounds;
    std::string loader;
    /// Empty for all types.
    std::vector<std::string> entity_types;
    /// Why the kernel will refuse its declarations; empty if it will not.
    std::string clash{};

    bool applies_to(std::string_view entity_type) const;
};

/// What an unloaded module once declared is left out, so that a reload judges as a restart would.
class Schema {
public:
    /// From the result of `describe_schema`.
    explicit Schema(View described);

    const std::vector<std::string>& modules() const { return modules_; }
    const std::vector<std::string>& entity_types() const { return entity_types_; }
    bool has_type(std::string_view name) const { return definers_.contains(name); }
    /// The modules that define a type.
    std::vector<std::string> definers(std::string_view type) const;
    /// Those of the tasks `MODULE.suffix` that exist.
    std::vector<std::string> tasks_ending(std::string_view suffix) const;
    /// Null if nobody declares it.
    const Declared* find(std::string_view property) const;
    /// Whether an unknown key or type may belong to a module that is not loaded, rather than be a
    /// slip.
    bool is_of_absent_module(std::string_view name) const;
    /// "; did you mean...?" for an undeclared key, or nothing.
    std::string suggest(std::string_view key) const;

private:
    std::vector<std::string> modules_;
    std::vector<std::string> tasks_;
    std::vector<std::string> entity_types_;
    std::map<std::string, std::vector<std::string>, std::less<>> definers_;
    std::vector<std::string> keys_{"type", "inherits"};
    std::map<std::string, Declared, std::less<>> properties_;
    /// The loaded modules, and the prefixes of the game's own properties.
    std::set<std::string, std::less<>> prefixes_;
};

inline constexpr std::string_view this_module = "content";

/// "maps" for "maps.grid"; empty for a key without a dot.
std::string_view prefix_of(std::string_view key);

}  // namespace strake::content
