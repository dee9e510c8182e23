#include "migration.hpp"

#include <algorithm>

namespace strake::persistence {
namespace {

using Form = ValueType::Form;

constexpr std::string_view keys_property = "kernel.keys";
/// A unique key that ends in this and its entity's prototype follows a renaming.
constexpr std::string_view prototype_key_mark = ".generated:";

Kind kind_named(std::string_view name) {
    for (auto kind = static_cast<std::uint8_t>(Kind::map); kind > 0; --kind) {
        if (name_of(Kind{kind}) == name) return Kind{kind};
    }
    return Kind::nil;
}

Value with_keys_renamed(View keys, std::string_view from, std::string_view to) {
    Value renamed = Value::map();
    for (const auto [key, present] : keys.entries()) {
        std::string text{key.as_text()};
        if (text.ends_with(cat(prototype_key_mark, from))) {
            text.replace(text.size() - from.size(), from.size(), to);
        }
        renamed.set(text, present);
    }
    return renamed;
}

}  // namespace

void Findings::add(std::string sentence, Id entity) {
    Entities& entities = all_[std::move(sentence)];
    if (entities.count == 0) entities.first = entity;
    if (std::exchange(entities.last, entity) != entity) ++entities.count;
}

std::vector<std::string> Findings::lines() const {
    std::vector<std::string> lines;
    lines.reserve(all_.size());
    for (const auto& [sentence, entities] : all_) {
        lines.push_back(cat(sentence, ": entity ", entities.first,
                            entities.count > 1 ? cat(" and ", entities.count - 1, " more") : ""));
    }
    return lines;
}

Migration::Migration(std::span<const Rule> rules, View schema, Verdict& verdict)
    : verdict_(&verdict) {
    for (const Rule& rule : rules) {
        Names& names = rule.subject == Rule::Subject::prototype ? prototypes_ : properties_;
        for (auto& [stored, now] : names) {
            if (now == rule.from) now = rule.to;
        }
        names.emplace(rule.from, rule.to);
    }
    for (const View property : schema["properties"].items()) {
        Declared& declared = declared_[std::string{property["name"].as_text()}];
        declared.kind = kind_named(property["kind"].as_text());
        declared.text = property["type"].as_text();
        if (!prototypes_.empty() && declared.text.find("prototype") != std::string::npos) {
            declared.type = parse_type(declared.text);
        }
    }
    for (const View prototype : schema["prototypes"].items()) {
        type_of_prototype_.emplace(prototype["name"].as_text(), prototype["type"].as_text());
    }
}

void Migration::object(Id entity, std::string problem, std::string_view remedy) {
    verdict_->problems.add(std::move(problem), entity);
    verdict_->remedies.emplace(remedy);
}

bool Migration::drops(View row) {
    const auto rule = prototypes_.find(row["proto"].as_text());
    if (rule == prototypes_.end() || rule->second) return false;
    verdict_->changes.add(cat("dropped with prototype '", rule->first, "'"), decode<Id>(row["id"]));
    return true;
}

std::optional<Value> Migration::rewrite(View row) {
    if (prototypes_.empty() && properties_.empty()) return std::nullopt;
    const Id id = decode<Id>(row["id"]);
    const Value before = row;
    Value after = before;
    Value values = rewrite_values(before["values"], id);
    if (const auto rule = prototypes_.find(row["proto"].as_text()); rule != prototypes_.end()) {
        const std::string& to = rule->second.value();
        verdict_->changes.add(cat("prototype '", rule->first, "' becomes '", to, "'"), id);
        after.set("proto", to);
        if (const View keys = values[keys_property]; !keys.is_nil()) {
            values.set(keys_property, with_keys_renamed(keys, rule->first, to));
        }
    }
    after.set("values", std::move(values));
    if (after == before) return std::nullopt;
    return after;
}

Value Migration::rewrite_values(View values, Id entity) {
    Value result = Value::map();
    for (const auto [stored, value] : values.entries()) {
        std::string_view name = stored.as_text();
        if (const auto rule = properties_.find(name); rule != properties_.end()) {
            verdict_->changes.add(
                cat("property '", name,
                    rule->second ? cat("' becomes '", *rule->second, "'") : "' is removed"),
                entity);
            if (!rule->second) continue;
            name = *rule->second;
            if (!declared_.contains(name)) {
                object(entity, cat("a rule leads to the undeclared property '", name, "'"),
                       "Correct the new name, or start with the module that declares it.");
            }
        }
        Value followed = follow(value, {entity, name});
        if (followed.is_nil() || result.set(name, std::move(followed)).is_nil()) continue;
        object(entity, cat("two values would become '", name, "'"),
               "Put a remove_property rule for one of the two values first.");
    }
    return result;
}

Value Migration::follow(View value, const Place& place) {
    if (prototypes_.empty() || place.property.starts_with("kernel.")) return value;
    const auto declared = declared_.find(place.property);
    if (declared != declared_.end()) {
        return declared->second.type ? follow(*declared->second.type, value, place) : Value{value};
    }
    // The rule would count as applied when that module returns.
    if (mentions_prototype(value)) {
        object(place.entity,
               cat("the undeclared property '", place.property, "' may refer to a prototype"),
               "Migrate with the module that declares it, or add a remove_property rule.");
    }
    return value;
}

bool Migration::mentions_prototype(View value) const {
    if (value.kind() == Kind::text) return prototypes_.contains(value.as_text());
    if (value.kind() != Kind::list && value.kind() != Kind::map) return false;
    const std::span parts{value.raw().as.items, value.size() * (value.kind() == Kind::map ? 2 : 1)};
    return std::ranges::any_of(parts, [this](View part) { return mentions_prototype(part); });
}

Value Migration::follow(const ValueType& type, View value, const Place& place) {
    if (value.kind() != type.kind()) return value;
    if (type.form == Form::prototype) return follow_name(type, value, place);
    if (type.form == Form::map) return follow_entries(type, value, place);
    if (type.form == Form::list) {
        Value items = Value::list();
        for (const View item : value.items()) items.push(follow(type.parts.at(0), item, place));
        return items;
    }
    Value result = value;
    if (type.form != Form::structure) return result;
    for (std::size_t at = 0; at < type.names.size(); ++at) {
        const View field = value[type.names[at]];
        if (!field.is_nil()) result.set(type.names[at], follow(type.parts.at(at), field, place));
    }
    return result;
}

Value Migration::follow_name(const ValueType& type, View value, const Place& place) {
    const auto rule = prototypes_.find(value.as_text());
    if (rule == prototypes_.end()) return value;
    const std::string reference = cat("'", rule->first, "' in '", place.property, "'");
    if (rule->second) {
        verdict_->changes.add(cat(reference, " becomes '", *rule->second, "'"), place.entity);
        if (!type_of_prototype_.contains(*rule->second)) {
            object(place.entity, cat(reference, " leads to no prototype '", *rule->second, "'"),
                   "Correct the new name, or define that prototype.");
        }
        return *rule->second;
    }
    if (type.optional) {
        verdict_->changes.add(cat(reference, " is cleared"), place.entity);
        return {};
    }
    object(place.entity, cat("the removed prototype ", reference, " is required"),
           "Rename a prototype that is still required to its replacement, or remove the property.");
    return value;
}

Value Migration::follow_entries(const ValueType& type, View map, const Place& place) {
    Value result = Value::map();
    for (const auto [stored_key, stored] : map.entries()) {
        const Value key = follow(type.parts.at(0), stored_key, place);
        Value value = follow(type.parts.at(1), stored, place);
        const bool cleared = key.is_nil() || (value.is_nil() && !stored.is_nil());
        if (cleared || result.set(key, std::move(value)).is_nil()) continue;
        object(place.entity, cat("two keys of '", place.property, "' would become ", to_json(key)),
               "Merge the two entries before the prototypes are merged.");
    }
    return result;
}

bool Migration::has_prototype(View row) const {
    const std::string_view proto = row["proto"].as_text();
    const auto known = type_of_prototype_.find(proto);
    return proto.empty() ||
           (known != type_of_prototype_.end() && known->second == row["type"].as_text());
}

const Migration::Declared* Migration::contradiction(View name, View value) const {
    const auto found = declared_.find(name.as_text());
    if (found == declared_.end()) return nullptr;
    const Declared& declared = found->second;
    return declared.kind == Kind::nil || declared.kind == value.kind() ? nullptr : &declared;
}

bool Migration::fits(View row) const {
    for (const auto [name, value] : row["values"].entries()) {
        if (contradiction(name, value) != nullptr) return false;
    }
    return has_prototype(row);
}

void Migration::check_fit(View row) {
    const Id id = decode<Id>(row["id"]);
    if (!has_prototype(row)) {
        object(id,
               cat("no ", printable(row["type"].as_text()), " prototype '",
                   printable(row["proto"].as_text()), "'"),
               "Put each missing prototype back, or add a rename_prototype or remove_prototype "
               "rule to the file of the setting persistence.migrations.");
    }
    for (const auto [name, value] : row["values"].entries()) {
        const Declared* declared = contradiction(name, value);
        if (declared == nullptr) continue;
        object(id,
               cat("'", name.as_text(), "' is declared as ", declared->text, " but was stored as ",
                   name_of(value.kind())),
               "Give a property's new type a new name, or add a remove_property rule.");
    }
}

}  // namespace strake::persistence
