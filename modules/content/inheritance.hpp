// The prototypes as written, and what each inherits.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "sources.hpp"

namespace strake::content {

inline constexpr std::size_t max_generations = 64;

struct Definition {
    const Source* source = nullptr;
    const YamlNode* node = nullptr;
    /// Its own or inherited `type`. Null for a mix-in.
    const YamlNode* type = nullptr;
    /// Its own and inherited keys.
    std::map<std::string_view, const YamlNode*> entries{};
    bool has_heirs = false;
    /// An error here or in an ancestor leaves it incomplete.
    bool broken = false;
};

inline bool is_property_key(std::string_view key) {
    return key != "type" && key != "inherits";
}

/// Resolves each definition once, so the work is linear in what comes out.
class Inheritance {
public:
    /// Both must outlive this.
    Inheritance(const Sources& sources, Problems& problems);

    /// By name.
    const std::map<std::string_view, Definition>& definitions() const { return definitions_; }
    const std::vector<std::string>& names() const { return names_; }

private:
    void collect(const Source& source, const YamlNode& node);
    void resolve(Definition& definition);
    /// Null after an error.
    Definition* resolve_parent(Definition& heir, const YamlNode& link);
    void take_type(Definition& heir, const YamlNode& type, const YamlNode& blamed);

    const Sources& sources_;
    Problems& problems_;
    std::map<std::string_view, Definition> definitions_;
    std::vector<std::string> names_;
    /// Of those that are resolved: the length of the longest line of ancestors.
    std::map<const Definition*, std::size_t> generations_;
    /// Those being resolved, heirs first.
    std::vector<const Definition*> path_;
};

}  // namespace strake::content
