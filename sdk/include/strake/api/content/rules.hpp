// For modules whose rules are prototypes, such as recipes: listing them, and checking them against
// each other.
//
//     content::check_with(module, "smithy", [](content::Rules& rules) {
//         for (const content::Rule& recipe : rules.of(recipe_type)) {
//             rules.expect(recipe, product, recipe.get(product).name, items::type);
//         }
//     });
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <strake/api/content.hpp>
#include <strake/module.hpp>

namespace strake::content {

/// In byte order. `Job::prototype` reads their values.
inline constexpr Operation<std::vector<std::string_view>(std::string_view)> prototypes{
    "content.prototypes", {{"type"}, "The names of a type's prototypes", Callers::viewers}};

/// What `check_content_suffix` describes, of the content that is loaded.
inline constexpr TaskOperation<Value()> describe{"content.describe"};

/// A prototype after inheritance, before it is defined.
class Rule {
public:
    Rule(std::string_view name, View described) : name_(name), described_(described) {}

    const std::string& name() const { return name_; }
    std::string_view type() const { return described_["type"].as_text(); }
    /// File, line and column.
    std::string_view place() const { return described_["place"].as_text(); }

    /// Whether content gives it a value.
    template <class T>
    bool has(const Property<T>& property) const {
        return !value(property.name).is_nil();
    }
    template <class T>
    T get(const Property<T>& property) const {
        const View given = value(property.name);
        try {
            if (!given.is_nil()) return decode<T>(given);
        } catch (const Refusal& cause) {
            refuse("bad_content", place(), ": '", property.name, "' of '", name_,
                   "': ", cause.what());
        }
        if constexpr (std::is_same_v<detail::DefaultOf<T>, detail::NoDefault>) {
            return T{};
        } else {
            return T{property.fallback};
        }
    }

private:
    View value(const Name& property) const { return described_["values"][property.view()]; }

    std::string name_;
    View described_;
};

/// All prototypes, and what has been found wrong with them.
class Rules {
public:
    explicit Rules(View all) : all_(all) {}

    /// In byte order of their names.
    std::vector<Rule> of(const EntityType& type) const;
    std::optional<Rule> find(std::string_view name) const;

    /// An error, reported as "PLACE: 'NAME' MESSAGE". The check goes on.
    template <class... Pieces>
    void reject(const Rule& rule, const Pieces&... message) {
        errors_.push_back(cat(rule.place(), ": '", rule.name(), "' ", message...));
    }
    /// The prototype that `rule` names under `key`. If there is none of that type, it is an error.
    template <class T>
    std::optional<Rule> expect(const Rule& rule, const Property<T>& key, std::string_view named,
                               const EntityType& type) {
        return expect(rule, key.name, named, type);
    }

    const std::vector<std::string>& errors() const { return errors_; }

private:
    std::optional<Rule> expect(const Rule& rule, const Name& key, std::string_view named,
                               const EntityType& type);

    Value all_;
    std::vector<std::string> errors_;
};

/// Runs `check` whenever content or this module is loaded. An error fails that load, and
/// `strake check` lists it. `name` is the module's.
void check_with(Module& module, std::string_view name, std::function<void(Rules&)> check);

}  // namespace strake::content
