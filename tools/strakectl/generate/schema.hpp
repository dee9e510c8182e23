// What a config declares, as the generators see it.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <strake/types.hpp>

namespace strake::ctl {

/// An operation, task or event.
struct DeclaredCall {
    struct Param {
        /// Empty if it was given none.
        std::string name;
        ValueType type;
    };

    std::string name;
    std::string module;
    std::string help;
    /// `operation`, `task`, `hook`, `check` or `notice`.
    std::string kind;
    std::vector<Param> params;
    ValueType result;
    std::uint32_t callers = 0;

    bool returns_nothing() const { return result.word == "void"; }
    bool allows(Callers who) const;
    bool allows_spectators() const;
    /// A native module's own timer or step, which has no help and which only modules may call.
    bool is_internal() const { return help.empty() && callers == 0 && module != "scripting"; }
};

struct DeclaredProperty {
    std::string name;
    ValueType type;
    /// Empty for all.
    std::vector<std::string> entity_types;
    std::vector<std::string> modules;
    Value fallback;
    std::string audience;
    std::string storage;
    Value low;
    Value high;
    bool players_write = false;
    /// Only its module's operations should change it.
    bool read_only = false;

    bool applies_to(std::string_view entity_type) const;
};

struct DeclaredType {
    std::string name;
    std::vector<std::string> modules;
    bool owns_lock = false;
    std::vector<std::string> prototypes;
};

/// Each list is in the order of the names.
struct Schema {
    /// From what `schema.describe` gives.
    explicit Schema(View described);

    /// Null if there is none.
    const DeclaredType* find_type(std::string_view name) const;
    /// The short names that scripts may use on an entity of this type.
    std::map<std::string, const DeclaredProperty*> short_names(std::string_view entity_type) const;

    std::vector<std::string> modules;
    std::vector<DeclaredType> types;
    std::vector<DeclaredProperty> properties;
    std::vector<DeclaredCall> operations;
    std::vector<DeclaredCall> tasks;
    std::vector<DeclaredCall> events;
};

bool has_name(const std::vector<std::string>& names, std::string_view name);

}  // namespace strake::ctl
