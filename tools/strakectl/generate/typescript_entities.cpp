#include <algorithm>
#include <array>
#include <set>

#include "typescript.hpp"
#include "typescript_text.hpp"

namespace strake::ctl::typescript {
namespace {

/// An interface's members by name.
using Members = std::map<std::string, const DeclaredProperty*>;

constexpr std::string_view member_indent = "        ";
/// Those of Strake.Entity, which win over any property.
constexpr std::array<std::string_view, 16> entity_members{
    "id",      "type",  "proto",  "holder",   "slot", "exists", "children", "reset",
    "move_to", "claim", "cancel", "schedule", "wake", "due",    "destroy",  "set_storage_root"};

bool is_set(const ValueType& type) {
    return type.form == ValueType::Form::map && type.parts[1].form == ValueType::Form::boolean;
}

bool scripts_write(const DeclaredProperty& property) {
    return !property.read_only || has_name(property.modules, "scripting");
}

/// Whether it reads as null until it is written.
bool starts_unset(const DeclaredProperty& property) {
    using enum ValueType::Form;
    constexpr std::array forms{cell, entity, prototype, resource, structure};
    return property.fallback.is_nil() &&
           std::ranges::find(forms, property.type.form) != forms.end();
}

ValueType type_as_read(const DeclaredProperty& property) {
    ValueType type = property.type;
    type.optional = type.optional || starts_unset(property);
    return type;
}

std::string spell_getter(const DeclaredProperty& property) {
    const ValueType type = type_as_read(property);
    const auto both_ways = [](const ValueType& part) {
        return cat(spell(part, {Way::got_frozen}), ", ", spell(part, {Way::given}));
    };
    const std::string_view or_null = type.optional ? " | null" : "";
    if (type.form == ValueType::Form::map && !scripts_write(property)) {
        return cat("ReadonlyMapProperty<", both_ways(type.parts[0]), ", ",
                   spell(type.parts[1], {Way::got_frozen}), ">", or_null);
    }
    if (is_set(type)) return cat("SetProperty<", both_ways(type.parts[0]), ">", or_null);
    if (type.form == ValueType::Form::map) {
        return cat("MapProperty<", both_ways(type.parts[0]), ", ", both_ways(type.parts[1]), ">",
                   or_null);
    }
    if (type.form == ValueType::Form::list && scripts_write(property))
        return cat("List<", both_ways(type.parts[0]), ">", or_null);
    return spell(type, {Way::got_frozen});
}

std::string spell_setter(const DeclaredProperty& property) {
    ValueType type = property.type;
    type.optional = true;
    std::string whole = spell(type, {Way::given});
    if (!is_set(type)) return whole;
    return cat("ReadonlyArray<", spell(type.parts[0], {Way::given}), "> | ", whole);
}

/// A null property stands for several that have this short name on different types.
std::string declare_member(const std::string& name, const DeclaredProperty* property) {
    if (property == nullptr) return cat(member_indent, key(name), ": any;\n");
    const std::string about = comment(
        cat(property->name, ": sent to ", property->audience, ", storage ", property->storage),
        member_indent);
    std::string getter =
        cat(about, member_indent, "get ", key(name), "(): ", spell_getter(*property), ";\n");
    if (!scripts_write(*property)) return getter;
    return cat(getter, member_indent, "set ", key(name), "(value: ", spell_setter(*property),
               ");\n");
}

std::string declare_interface(std::string_view head, const Members& members) {
    std::string out = cat("    interface ", head, " {\n");
    for (const auto& [name, property] : members) out += declare_member(name, property);
    return out + "    }\n";
}

Members members_of(const Schema& schema, const DeclaredType& type) {
    Members members = schema.short_names(type.name);
    for (const DeclaredProperty& property : schema.properties) {
        if (property.applies_to(type.name)) members[property.name] = &property;
    }
    for (const std::string_view taken : entity_members) members.erase(std::string{taken});
    return members;
}

/// `wolf_den` gives `WolfDenEntity`, and no two types give the same.
std::string interface_name(std::string_view type, std::set<std::string>& taken) {
    std::string name;
    bool starts_word = true;
    for (const char c : type) {
        const bool is_lower = c >= 'a' && c <= 'z';
        const bool is_kept = is_lower || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
        if (is_kept) name += starts_word && is_lower ? static_cast<char>(c - 'a' + 'A') : c;
        starts_word = !is_kept;
    }
    if (!is_identifier(name)) name.insert(0, "_");
    name += "Entity";
    while (!taken.insert(name).second) name += '_';
    return name;
}

/// Takes out of each what all have alike.
Members take_common(std::vector<Members>& all) {
    Members common = all.empty() ? Members{} : all.front();
    for (const Members& members : all) {
        std::erase_if(common, [&](const auto& member) {
            const auto found = members.find(member.first);
            return found == members.end() || found->second != member.second;
        });
    }
    for (Members& members : all)
        std::erase_if(members, [&](const auto& member) { return common.contains(member.first); });
    return common;
}

Members merge_members(const std::vector<Members>& all) {
    Members merged;
    for (const Members& members : all) {
        for (const auto& [name, property] : members) {
            const DeclaredProperty*& kept = merged.try_emplace(name, property).first->second;
            if (kept != nullptr && spell_getter(*kept) != spell_getter(*property)) kept = nullptr;
            if (kept != nullptr && !scripts_write(*kept)) kept = property;
        }
    }
    return merged;
}

std::string declare_property_table(const Schema& schema) {
    std::string out = "    interface Properties {\n";
    for (const DeclaredProperty& property : schema.properties) {
        ValueType given = property.type;
        given.optional = true;
        out += cat(member_indent, literal(property.name),
                   ": { got: ", spell(type_as_read(property), {Way::got, true}),
                   "; given: ", spell(given, {Way::given, true}), " };\n");
    }
    return out + "    }\n";
}

}  // namespace

std::string declare_entities(const Schema& schema) {
    std::vector<Members> own;
    own.reserve(schema.types.size());
    for (const DeclaredType& type : schema.types) own.push_back(members_of(schema, type));

    std::string out = "declare namespace Strake {\n";
    out += declare_interface("Entity", take_common(own));
    out += declare_interface("AnyEntity", merge_members(own));
    std::set<std::string> taken{"Entity", "AnyEntity"};
    std::string interfaces;
    std::string prototypes;
    for (std::size_t i = 0; i < own.size(); ++i) {
        const DeclaredType& type = schema.types[i];
        const std::string name = interface_name(type.name, taken);
        out += declare_interface(cat(name, " extends Entity"), own[i]);
        interfaces += cat(member_indent, key(type.name), ": ", name, ";\n");
        prototypes += cat(member_indent, key(type.name), ": ", one_of(type.prototypes), ";\n");
    }
    return cat(out, "    interface EntityTypes {\n", interfaces, "    }\n",
               "    interface Prototypes {\n", prototypes, "    }\n",
               declare_property_table(schema), "}\n");
}

}  // namespace strake::ctl::typescript
