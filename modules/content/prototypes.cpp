#include "prototypes.hpp"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <ranges>

#include <strake/api/content.hpp>
#include <strake/api/content/doubts.hpp>
#include <strake/internal/file_names.hpp>

namespace strake::content {

Prototypes::Prototypes(const Inputs& inputs)
    : in_(inputs), inheritance_(in_.sources, in_.problems) {
    for (const std::string& name : in_.schema.tasks_ending(required_keys_suffix)) {
        std::ranges::move(in_.task.call(TaskOperation<std::vector<std::string>()>{name}),
                          std::back_inserter(required_keys_));
    }
    for (const Source& source : in_.sources.files()) {
        for (const YamlNode& node : source.root.children) {
            if (node.kind != Kind::map || node.key.starts_with(section_prefix)) continue;
            for (const YamlNode& entry : node.children) {
                if (is_property_key(entry.key)) values_.emplace(&entry, read(source, entry));
            }
        }
    }
    for (const auto& entry : inheritance_.definitions()) check_type(entry.second);
    for (const Mention& mention : in_.mentions) check_mention(mention);
}

void Prototypes::check_type(const Definition& definition) {
    if (definition.broken) return;
    const YamlNode& node = *definition.node;
    const std::string type = definition.type != nullptr ? name_in(*definition.type) : "";
    if (in_.game.types().contains(node.key) && type != node.key) {
        in_.problems.add(node.place, "'", node.key,
                         "' is the name of a custom type, so its prototype needs 'type: ", node.key,
                         "'");
    } else if (definition.type == nullptr) {
        if (definition.has_heirs) return;
        in_.problems.add(node.place, "'", node.key, "' needs 'type' or 'inherits' that gives one");
    } else if (in_.schema.has_type(type)) {
        check_keys(definition, type);
    } else if (definition.type == node.find("type") && !in_.sources.is_lost(types_section) &&
               !is_of_absent_module(type, definition.type->place)) {
        in_.problems.add(definition.type->place, "unknown type '", type, "'",
                         in_.problems.choices(type, in_.schema.entity_types()));
    }
}

void Prototypes::check_keys(const Definition& definition, const std::string& type) {
    const YamlNode& node = *definition.node;
    for (const auto& [key, entry] : definition.entries) {
        const Declared* declared = in_.schema.find(key);
        if (declared == nullptr || declared->applies_to(type)) continue;
        if (!misplaced_.emplace(entry, type).second) continue;
        in_.problems.add(entry->place, "'", key, "' is a property of ",
                         join(declared->entity_types, " or "), ", not of ", type,
                         node.find(key) == entry ? "" : cat(", and '", node.key, "' inherits it"));
    }
    for (const std::string& key : required_keys_) {
        const Declared* declared = in_.schema.find(key);
        if (declared == nullptr || !declared->applies_to(type)) continue;
        // Asks the text, so that a value with an error is not reported as missing too.
        const auto given = definition.entries.find(key);
        if (given != definition.entries.end() && given->second->kind != Kind::nil) continue;
        in_.problems.add(node.place, "the ", type, " '", node.key, "' needs '", key,
                         "', its own or inherited");
    }
}

void Prototypes::check_mention(const Mention& mention) {
    const std::string& name = mention.prototype;
    if (in_.game.types().contains(name) || in_.sources.is_lost(name)) return;
    const auto found = inheritance_.definitions().find(name);
    if (found == inheritance_.definitions().end()) {
        in_.problems.add(mention.place, "no prototype '", name, "'",
                         in_.problems.nearest(name, inheritance_.names()));
    } else if (found->second.type == nullptr && !found->second.broken) {
        in_.problems.add(mention.place, "'", name, "' has no type, so it can only be inherited");
    }
}

Value Prototypes::read(const Source& source, const YamlNode& entry) {
    const Declared* declared = in_.schema.find(entry.key);
    if (declared == nullptr) return read_undeclared(entry);
    if (in_.game.is_faulty(entry.key)) return {};
    if (declared->loader == forbidden) {
        in_.problems.add(entry.place, "'", entry.key, "' is set by the game, not by content");
        return {};
    }
    if (!declared->loader.empty()) return load_file(source, entry, declared->loader);
    const TypedReader reader{in_.problems, in_.mentions};
    const bool knows_only_kind = declared->type.form == ValueType::Form::opaque &&
                                 declared->kind != Kind::nil && entry.kind != Kind::nil;
    if (knows_only_kind && !reader.expect(entry, entry.key, declared->kind)) return {};
    return reader.read(entry, entry.key, declared->type, declared->bounds);
}

Value Prototypes::read_undeclared(const YamlNode& entry) {
    if (in_.game.excuses_key(entry.key)) return {};
    if (entry.key.size() > max_name_bytes || !is_of_absent_module(entry.key, entry.place)) {
        in_.problems.add(entry.place, "unknown key '", entry.key, "'",
                         in_.problems.wants_hints() ? in_.schema.suggest(entry.key) : "");
        return {};
    }
    Value value = TypedReader{in_.problems, in_.mentions}.read(entry, entry.key, {});
    unchecked_[entry.key].push_back({entry.place, value});
    return value;
}

bool Prototypes::is_of_absent_module(const std::string& name, std::string_view place) {
    const auto [known, is_new] = absent_names_.emplace(name, false);
    if (is_new) known->second = in_.schema.is_of_absent_module(name);
    if (known->second && absent_modules_.emplace(prefix_of(name)).second) {
        in_.task.host().warn(place, ": no loaded module declares '", name, "'; keys of '",
                             prefix_of(name), "' are kept unchecked");
    }
    return known->second;
}

Value Prototypes::load_file(const Source& source, const YamlNode& entry,
                            const std::string& loader) {
    if (entry.kind != Kind::text) {
        in_.problems.add(entry.place, "'", entry.key, "' takes the path of a file");
        return {};
    }
    const std::string written = with_slashes(name_in(entry));
    const std::string path = std::filesystem::path{source.path}.parent_path() / written;
    const std::string key = cat(loader, " ", path);
    if (const View known = Value::search(in_.loaded, View::bytes(key)); !known.is_nil())
        return known;
    try {
        Value value = in_.task.call(TaskOperation<Value(std::string)>{loader}, path);
        in_.loaded.set(View::bytes(key), value);
        return value;
    } catch (const Refusal& cause) {
        in_.problems.add(entry.place, cause.what());
        return {};
    }
}

/// Everything is set in key order, which appends.
Value Prototypes::describe_all() const {
    Value all = Value::map();
    const auto add = [&](std::string_view name, const std::string& type, std::string_view place,
                         Value values) {
        const auto custom = in_.game.types().find(type);
        if (custom != in_.game.types().end()) {
            values.set(audience.name.view(), to_value(custom->second.audience));
        }
        Value described = Value::map({{"type", type}, {"place", place}});
        described.set("values", std::move(values));
        all.set(name, std::move(described));
    };
    for (const auto& [name, definition] : inheritance_.definitions()) {
        if (definition.type == nullptr) continue;
        Value values = Value::map();
        for (const auto& [key, entry] : definition.entries) {
            // A nil takes an inherited value away again.
            if (const Value& value = values_.at(entry); !value.is_nil()) values.set(key, value);
        }
        add(name, name_in(*definition.type), definition.node->place, std::move(values));
    }
    for (const auto& [name, type] : in_.game.types()) {
        if (!inheritance_.definitions().contains(name)) add(name, name, type.place, Value::map());
    }
    return all;
}

void Prototypes::define(Catalog& catalog) {
    catalog.described = describe_all();
    const Value& all = catalog.described;
    for (const std::string& name : in_.schema.tasks_ending(check_content_suffix)) {
        try {
            in_.task.call_task(name, {&all.raw(), 1});
        } catch (const Refusal& cause) {
            for (const auto line : std::views::split(std::string_view{cause.what()}, '\n')) {
                in_.problems.add_placed({line.begin(), line.end()});
            }
        }
    }
    for (const auto [name, prototype] : all.entries()) {
        try {
            const std::string_view type = prototype["type"].as_text();
            in_.task.define_prototype(type, name.as_text(), prototype["values"]);
            catalog.prototypes.emplace(name.as_text(), type);
        } catch (const Refusal& cause) {
            in_.problems.add(prototype["place"].as_text(), cause.what());
        }
    }
    catalog.unchecked = std::move(unchecked_);
    if (in_.problems.count() > 0) return;
    for (const std::string& name : in_.schema.tasks_ending(doubt_content_suffix)) {
        in_.task.call_task(name, {&all.raw(), 1});
    }
}

}  // namespace strake::content
