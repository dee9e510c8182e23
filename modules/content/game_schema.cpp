#include "game_schema.hpp"

#include <algorithm>
#include <array>

namespace strake::content {
namespace {

using Form = ValueType::Form;

enum class Writers : std::uint8_t { modules, players };
constexpr std::array<std::string_view, 2> names_of(Writers /*tag*/) {
    return {"modules", "players"};
}

/// What the spelling of a type cannot hold.
bool is_word(std::string_view name) {
    return !name.empty() && name.size() <= max_name_bytes &&
           name.find_first_of("<>{},:|? \t\n") == std::string_view::npos;
}

Value blank_of(const ValueType& type) {
    if (type.optional) return {};
    switch (type.form) {
        case Form::boolean:
            return false;
        case Form::integer:
            return 0;
        case Form::real:
            return 0.0;
        case Form::text:
            return "";
        case Form::enumeration:
            return type.names.front();
        default:
            return {};
    }
}

}  // namespace

GameSchema::GameSchema(Module& module, const Sources& sources, Problems& problems,
                       std::vector<Mention>& mentions)
    : sources_(sources), problems_(problems), reader_(problems, mentions) {
    for (const YamlNode* entry : sources.section(enums_section)) read_enum(*entry);
    for (const YamlNode* entry : sources.section(types_section)) read_type(module, *entry);
    for (const YamlNode* entry : sources.section(properties_section)) read_property(module, *entry);
}

bool GameSchema::admit(const YamlNode& entry, std::string_view kind) {
    if (!is_word(entry.key)) {
        problems_.add(entry.place, "'", entry.key, "' is no name: that has 1 to ", max_name_bytes,
                      " bytes, no space and none of <>{},:|?");
        return false;
    }
    const auto [first, is_new] = places_.emplace(std::pair{kind, entry.key}, entry.place);
    if (!is_new) {
        problems_.add(entry.place, kind, " '", entry.key, "' is already declared at ",
                      first->second);
    }
    return is_new;
}

void GameSchema::read_enum(const YamlNode& entry) {
    if (!admit(entry, "enum")) return;
    if (entry.key == "list" || entry.key == "map" || entry.key == "enum" ||
        parse_type(entry.key).form != Form::opaque) {
        problems_.add(entry.place, "'", entry.key, "' is a built-in type; rename the enum");
        return;
    }
    // Until it has a member it takes anything, so that its users are not blamed.
    ValueType& type = enums_[entry.key] = parse_type("any");
    if (entry.kind != Kind::list || entry.children.empty()) {
        problems_.add(entry.place, "the enum '", entry.key, "' takes a list of its members");
        return;
    }
    std::set<std::string> members;
    for (const YamlNode& item : entry.children) {
        if (!reader_.expect(item, entry.key, Kind::text)) continue;
        const std::string member = name_in(item);
        if (!is_word(member)) {
            problems_.add(item.place, "a member has no space and none of <>{},:|?");
        } else if (!members.insert(member).second) {
            problems_.add(item.place, "'", entry.key, "' has the member '", member, "' twice");
        } else {
            type.form = Form::enumeration;
            type.names.push_back(member);
        }
    }
}

template <class Enum>
Enum GameSchema::read_choice(const YamlNode& entry, std::string_view key, Enum fallback) const {
    const YamlNode* given = entry.find(key);
    if (given == nullptr) return fallback;
    const Value member = reader_.read(*given, key, parse_type(Codec<Enum>::type()));
    return decode<std::optional<Enum>>(member).value_or(fallback);
}

std::vector<std::string> GameSchema::read_entity_types(const YamlNode& entry,
                                                       std::string_view key) {
    const YamlNode* given = entry.find(key);
    if (given == nullptr) return {};
    std::set<std::string> names;
    if (one_or_many(*given).empty()) {
        problems_.add(given->place, "'", key, "' lists no type; leave it out to allow all");
    }
    for (const YamlNode& item : one_or_many(*given)) {
        if (!reader_.expect(item, key, Kind::text)) continue;
        type_mentions_.push_back(&item);
        if (is_word(name_in(item))) names.insert(name_in(item));
    }
    return {names.begin(), names.end()};
}

void GameSchema::read_type(Module& module, const YamlNode& entry) {
    if (!admit(entry, "type")) return;
    if (problems_.expect_map(entry, "of options")) {
        problems_.allow_only(entry, entry.key, std::array<std::string, 2>{"held_by", "audience"});
    }
    types_[entry.key] = {entry.place, read_entity_types(entry, "held_by"),
                         read_choice(entry, "audience", Audience::owner)};
    module.define({entry.key});
}

void GameSchema::read_property(Module& module, const YamlNode& entry) {
    if (!admit(entry, "property")) return;
    faulty_properties_.insert(entry.key);
    const std::string_view prefix = prefix_of(entry.key);
    if (prefix.empty() || entry.key.ends_with('.') || prefix == "kernel" || prefix == this_module) {
        problems_.add(entry.place, "a property's name starts with a prefix of the game's own, as ",
                      "in 'game.", entry.key.substr(entry.key.find('.') + 1), "'");
        return;
    }
    if (!problems_.expect_map(entry, "such as {type: int}")) return;
    problems_.allow_only(entry, entry.key,
                         std::array<std::string, 8>{"type", "of", "default", "audience", "storage",
                                                    "min", "max", "writers"});
    std::vector<std::string> owners = read_entity_types(entry, "of");
    const bool by_players = read_choice(entry, "writers", Writers::modules) == Writers::players;
    const Audience told = read_choice(entry, "audience", Audience::server);
    const Storage storage = read_choice(entry, "storage", Storage::durable);
    const std::optional<ValueType> type = read_value_type(entry);
    if (!type) return;
    const Bounds bounds = read_bounds(entry, *type);
    const Value fallback = read_default(entry, *type, bounds);
    const std::string spelling = type->text();
    if (owners.empty()) owners.emplace_back();
    for (const std::string& owner : owners) {
        module.declare(owner, {entry.key, spelling, type->kind(), fallback, told, storage, "",
                               bounds, by_players ? Callers::players : Callers::modules});
    }
    faulty_properties_.erase(entry.key);
    properties_.push_back(&entry);
}

std::optional<ValueType> GameSchema::read_value_type(const YamlNode& entry) {
    const YamlNode* given = entry.find("type");
    if (given == nullptr) {
        problems_.add(entry.place, "'", entry.key, "' needs a 'type'");
        return std::nullopt;
    }
    if (given->kind != Kind::text) {
        problems_.add(given->place, "'type' takes text; put the type in quotes");
        return std::nullopt;
    }
    try {
        ValueType type = parse_type(given->scalar.as_text(), enums_);
        if (check_words(*given, type)) return type;
    } catch (const Refusal& cause) {
        const bool is_cut = entry.children.size() > 1 && name_in(*given).starts_with("map<");
        problems_.add(given->place, cause.what(),
                      is_cut ? "; put a type with commas in quotes" : "");
    }
    return std::nullopt;
}

bool GameSchema::check_words(const YamlNode& node, const ValueType& type) {
    if (type.form == Form::opaque || type.form == Form::resource || type.word == "actor") {
        if (sources_.is_lost(enums_section)) return false;
        std::vector<std::string> known{"bool", "int",       "real",   "text", "bytes",
                                       "cell", "prototype", "entity", "any"};
        known.reserve(known.size() + enums_.size());
        for (const auto& each : enums_) known.push_back(each.first);
        problems_.add(node.place, "unknown type '", type.word, "'",
                      problems_.choices(type.word, known));
        return false;
    }
    if (type.form == Form::map) {
        const ValueType& key = type.parts.front();
        const bool is_scalar = key.kind() == Kind::text || key.kind() == Kind::integer;
        if (key.form != Form::opaque && (!is_scalar || key.optional)) {
            problems_.add(node.place, "a map's key is int, text, an enum, prototype or entity");
            return false;
        }
    }
    return std::ranges::all_of(type.parts,
                               [&](const ValueType& part) { return check_words(node, part); });
}

Bounds GameSchema::read_bounds(const YamlNode& entry, const ValueType& type) const {
    constexpr std::array measurable{Form::integer, Form::real, Form::text, Form::bytes,
                                    Form::list,    Form::map,  Form::any};
    Bounds bounds;
    for (const auto& [key, end] : {std::pair{"min", &bounds.low}, {"max", &bounds.high}}) {
        const YamlNode* given = entry.find(key);
        if (given == nullptr) continue;
        const Value number = reader_.read(*given, key, parse_type("real"));
        if (std::ranges::find(measurable, type.form) == measurable.end()) {
            problems_.add(given->place, "'", key, "' is for numbers, text, lists and maps");
        } else if (!number.is_nil()) {
            *end = number.as_real();
        }
    }
    if (bounds.low <= bounds.high) return bounds;
    problems_.add(entry.place, "'", entry.key, "' has a 'min' above its 'max'");
    return {};
}

Value GameSchema::read_default(const YamlNode& entry, const ValueType& type,
                               const Bounds& bounds) const {
    const YamlNode* given = entry.find("default");
    if (given == nullptr) {
        const bool is_number = type.form == Form::integer || type.form == Form::real;
        if (is_number && !type.optional && (bounds.low > 0 || bounds.high < 0)) {
            problems_.add(entry.place, "'", entry.key,
                          "' needs a 'default', as 0 is out of bounds");
        }
        return blank_of(type);
    }
    if (type.form != Form::map) return reader_.read(*given, entry.key, type, bounds);
    problems_.add(given->place, "a map starts empty; give its elements in a prototype");
    return {};
}

void GameSchema::check_against(const Schema& schema) {
    for (const auto& [name, type] : types_) {
        for (const std::string& module : schema.definers(name)) {
            if (module == this_module) continue;
            problems_.add(type.place, "module '", module, "' already defines the type '", name,
                          "'");
        }
    }
    for (const YamlNode* entry : properties_) {
        // A module may repeat a game's declaration in order to read it, but owns its own prefix.
        const std::vector<std::string>& modules = schema.modules();
        const std::string_view prefix = prefix_of(entry->key);
        const Declared* declared = schema.find(entry->key);
        if (std::ranges::find(modules, prefix) != modules.end()) {
            problems_.add(entry->place, "the prefix of '", entry->key, "' belongs to module '",
                          prefix, "'; choose one of the game's own");
        } else if (declared != nullptr && !declared->clash.empty()) {
            problems_.add(entry->place, declared->clash);
        } else {
            continue;
        }
        faulty_properties_.insert(entry->key);
    }
    if (sources_.is_lost(types_section)) return;
    for (const YamlNode* mention : type_mentions_) {
        const std::string name = name_in(*mention);
        if (schema.has_type(name) || schema.is_of_absent_module(name)) continue;
        problems_.add(mention->place, "unknown type '", name, "'",
                      problems_.choices(name, schema.entity_types()));
    }
}

bool GameSchema::excuses_key(std::string_view key) const {
    return is_faulty(key) || sources_.is_lost(properties_section);
}

}  // namespace strake::content
