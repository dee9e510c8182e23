// Fits stored rows to the running game: applies rules to them, and finds what still does not fit.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include <strake/types.hpp>

#include "rules.hpp"

namespace strake::persistence {

/// Sentences, each with the entities that it is true of.
class Findings {
public:
    void add(std::string sentence, Id entity);
    bool empty() const { return all_.empty(); }
    /// Such as `no item prototype 'gem': entity 7 and 2 more`.
    std::vector<std::string> lines() const;

private:
    struct Entities {
        Id first = 0;
        Id last = 0;
        std::size_t count = 0;
    };
    std::map<std::string, Entities> all_;
};

struct Verdict {
    Findings changes;
    /// Any of them stops the start.
    Findings problems;
    std::set<std::string> remedies;
};

class Migration {
public:
    /// `schema` is what `describe_schema` returned.
    Migration(std::span<const Rule> rules, View schema, Verdict& verdict);

    /// Each takes a row that has passed `check_shape`.
    bool drops(View row);
    /// Nothing if the rules leave it as it is.
    std::optional<Value> rewrite(View row);
    bool fits(View row) const;
    /// Objects to whatever does not fit.
    void check_fit(View row);

private:
    /// What each name comes to after all the rules; nothing if it is removed.
    using Names = std::map<std::string, std::optional<std::string>, std::less<>>;
    struct Declared {
        Kind kind = Kind::nil;
        std::string text;
        /// Only if it holds references.
        std::optional<ValueType> type;
    };
    struct Place {
        Id entity;
        std::string_view property;
    };

    bool has_prototype(View row) const;
    /// Null unless the property is declared, and as another kind.
    const Declared* contradiction(View name, View value) const;
    Value rewrite_values(View values, Id entity);
    Value follow(View value, const Place& place);
    Value follow(const ValueType& type, View value, const Place& place);
    Value follow_name(const ValueType& type, View value, const Place& place);
    Value follow_entries(const ValueType& type, View map, const Place& place);
    bool mentions_prototype(View value) const;
    void object(Id entity, std::string problem, std::string_view remedy);

    Names prototypes_;
    Names properties_;
    std::map<std::string, Declared, std::less<>> declared_;
    std::map<std::string, std::string, std::less<>> type_of_prototype_;
    Verdict* verdict_;
};

}  // namespace strake::persistence
