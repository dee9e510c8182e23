#include "typed_reader.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace strake::content {
namespace {

/// What stands between `open` and the type's last character, if it starts so.
std::optional<std::string_view> inside(std::string_view type, std::string_view open) {
    if (!type.starts_with(open) || type.size() <= open.size()) return std::nullopt;
    return type.substr(open.size(), type.size() - open.size() - 1);
}

/// Splits at the commas that no bracket encloses.
std::vector<std::string_view> split_types(std::string_view list) {
    std::vector<std::string_view> parts;
    std::size_t start = 0;
    int depth = 0;
    for (std::size_t at = 0; at < list.size(); ++at) {
        if (list[at] == '<' || list[at] == '{') ++depth;
        if (list[at] == '>' || list[at] == '}') --depth;
        if (list[at] != ',' || depth != 0) continue;
        parts.push_back(list.substr(start, at - start));
        start = at + 1;
    }
    parts.push_back(list.substr(start));
    return parts;
}

/// YAML keys are all text; this gives one the kind that its map's type asks for.
YamlNode key_as_node(const YamlNode& entry, std::string_view type) {
    Value scalar{entry.key};
    std::int64_t number = 0;
    const char* end = entry.key.data() + entry.key.size();
    const auto parsed = std::from_chars(entry.key.data(), end, number);
    if (type == "int" && parsed.ec == std::errc{} && parsed.ptr == end) scalar = number;
    YamlNode node;
    node.place = entry.place;
    node.kind = scalar.kind();
    node.scalar = std::move(scalar);
    return node;
}

std::string describe(const YamlNode& node) {
    if (node.scalar.is_nil()) return std::string{name_of(node.kind)};
    return cat(name_of(node.kind), " ", to_json(node.scalar));
}

}  // namespace

Value TypedReader::read(const YamlNode& node, std::string_view key, std::string_view type,
                        std::string_view kind) const {
    if (type.ends_with('?')) {
        if (node.kind == Kind::nil) return {};
        type.remove_suffix(1);
    }
    if (const auto item = inside(type, "list<")) return read_list(node, key, *item);
    if (const auto types = inside(type, "map<")) return read_map(node, key, *types);
    if (const auto fields = inside(type, "{")) return read_struct(node, key, *fields);
    if (type == "cell") return read_cell(node, key);
    if (type == "prototype") return read_reference(node, key);
    if (type == "entity" || type == "actor" || type == "resource") {
        problems_.add(node.place, "'", key, "' is of type ", type, ", which content cannot give");
        return {};
    }
    const bool plain =
        type == "bool" || type == "int" || type == "real" || type == "text" || type == "bytes";
    return read_plain(node, key, plain ? type : kind);
}

Value TypedReader::read_list(const YamlNode& node, std::string_view key,
                             std::string_view item_type) const {
    Value list = Value::list();
    if (!expect(node, key, "list")) return list;
    for (const YamlNode& item : node.children) list.push(read(item, key, item_type));
    return list;
}

Value TypedReader::read_map(const YamlNode& node, std::string_view key,
                            std::string_view types) const {
    Value map = Value::map();
    if (!expect(node, key, "map")) return map;
    const auto parts = split_types(types);
    for (const YamlNode& entry : node.children) {
        const Value element = read(key_as_node(entry, parts.front()), key, parts.front());
        if (!map.set(element, read(entry, key, parts.back())).is_nil() && !element.is_nil()) {
            problems_.add(entry.place, "'", key, "' has the key ", to_json(element), " twice");
        }
    }
    return map;
}

Value TypedReader::read_struct(const YamlNode& node, std::string_view key,
                               std::string_view fields) const {
    Value map = Value::map();
    if (!expect(node, key, "map")) return map;
    std::vector<std::string> names;
    for (const std::string_view field : split_types(fields)) {
        const std::size_t colon = field.find(':');
        const std::string& name = names.emplace_back(field.substr(0, colon));
        if (const YamlNode* given = node.find(name)) {
            map.set(name, read(*given, name, field.substr(colon + 1)));
        } else if (!field.ends_with('?')) {
            problems_.add(node.place, "'", key, "' lacks the key '", name, "'");
        }
    }
    for (const YamlNode& entry : node.children) {
        if (std::ranges::find(names, entry.key) != names.end()) continue;
        const std::string hint = did_you_mean(entry.key, names);
        problems_.add(entry.place, "unknown key '", entry.key, "' in '", key, "'",
                      hint.empty() ? "; its keys are " + join(names, ", ") : hint);
    }
    return map;
}

Value TypedReader::read_cell(const YamlNode& node, std::string_view key) const {
    const auto is_coordinate = [](const YamlNode& part) {
        return part.kind == Kind::integer && std::in_range<std::int32_t>(part.scalar.as_int());
    };
    if (node.kind != Kind::list || node.children.size() != 2 ||
        !std::ranges::all_of(node.children, is_coordinate)) {
        problems_.add(node.place, "'", key, "' takes a cell, as [x, y]");
    }
    return node.to_value();
}

Value TypedReader::read_reference(const YamlNode& node, std::string_view key) const {
    if (!expect(node, key, "text")) return {};
    const std::string_view name = node.scalar.as_text();
    if (!std::ranges::binary_search(prototypes_, name)) {
        problems_.add(node.place, "no prototype '", name, "'", did_you_mean(name, prototypes_));
    }
    return node.scalar;
}

Value TypedReader::read_plain(const YamlNode& node, std::string_view key,
                              std::string_view kind) const {
    if (kind == "real" && node.kind == Kind::integer) return node.scalar.as_real();
    if (kind == "bytes" && node.kind == Kind::text) return View::bytes(node.scalar.as_text());
    if (kind == name_of(Kind::nil) || expect(node, key, kind)) return node.to_value();
    return {};
}

bool TypedReader::expect(const YamlNode& node, std::string_view key, std::string_view kind) const {
    if (name_of(node.kind) == kind) return true;
    std::string_view hint;
    if (kind == "text" && !node.scalar.is_nil()) hint = "; put it in quotes";
    if (kind == "bool") hint = "; write true or false";
    problems_.add(node.place, "'", key, "' takes ", kind, ", not ", describe(node), hint);
    return false;
}

}  // namespace strake::content
