// The enums, entity types and properties that a game declares in content.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <strake/module.hpp>

#include "catalog.hpp"
#include "schema.hpp"
#include "sources.hpp"
#include "typed_reader.hpp"

namespace strake::content {

class GameSchema {
public:
    /// Declares what is sound and notes the rest as problems, for the module's body must not fail
    /// before the other errors are known. All arguments but `module` must outlive this.
    GameSchema(Module& module, const Sources& sources, Problems& problems,
               std::vector<Mention>& mentions);

    /// What only the other modules' declarations can show.
    void check_against(const Schema& schema);

    const CustomTypes& types() const { return types_; }
    /// Whether the game's declaration of a key has an error, so that its values cannot be judged.
    bool is_faulty(std::string_view key) const { return faulty_properties_.contains(key); }
    /// Whether a key may be unknown only because its declaration has an error.
    bool excuses_key(std::string_view key) const;

private:
    /// Adds a problem unless the name is sound and the first of its kind.
    bool admit(const YamlNode& entry, std::string_view kind);
    void read_enum(const YamlNode& entry);
    void read_type(Module& module, const YamlNode& entry);
    void read_property(Module& module, const YamlNode& entry);
    std::optional<ValueType> read_value_type(const YamlNode& entry);
    bool check_words(const YamlNode& node, const ValueType& type);
    Bounds read_bounds(const YamlNode& entry, const ValueType& type) const;
    Value read_default(const YamlNode& entry, const ValueType& type, const Bounds& bounds) const;
    std::vector<std::string> read_entity_types(const YamlNode& entry, std::string_view key);
    template <class Enum>
    Enum read_choice(const YamlNode& entry, std::string_view key, Enum fallback) const;

    const Sources& sources_;
    Problems& problems_;
    TypedReader reader_;
    TypeNames enums_;
    CustomTypes types_;
    /// By kind and name.
    std::map<std::pair<std::string, std::string>, std::string> places_;
    std::vector<const YamlNode*> type_mentions_;
    std::vector<const YamlNode*> properties_;
    std::set<std::string, std::less<>> faulty_properties_;
};

}  // namespace strake::content
