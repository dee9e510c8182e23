#include "typed_reader.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <utility>

namespace strake::content {
namespace {

using Form = ValueType::Form;

/// YAML keys are all text; this gives one the kind that its map's type asks for.
YamlNode key_as_node(const YamlNode& entry, const ValueType& type) {
    Value scalar{entry.key};
    std::int64_t number = 0;
    const char* end = entry.key.data() + entry.key.size();
    const auto parsed = std::from_chars(entry.key.data(), end, number);
    if (type.kind() == Kind::integer && parsed.ec == std::errc{} && parsed.ptr == end) {
        scalar = number;
    }
    YamlNode node;
    node.place = entry.place;
    node.kind = scalar.kind();
    node.scalar = std::move(scalar);
    return node;
}

std::string describe_node(const YamlNode& node) {
    if (node.scalar.is_nil()) return std::string{name_of(node.kind)};
    return cat(name_of(node.kind), " ", to_json(node.scalar));
}

}  // namespace

Value TypedReader::read(const YamlNode& node, std::string_view key, const ValueType& type,
                        const Bounds& bounds) const {
    const std::size_t before = problems_.count();
    Value value = read_part(node, key, type);
    if (problems_.count() > before) return {};
    try {
        check_bounds(bounds, value, key);
        return value;
    } catch (const Refusal& cause) {
        problems_.add(node.place, cause.what());
        return {};
    }
}

Value TypedReader::read_part(const YamlNode& node, std::string_view key,
                             const ValueType& type) const {
    if (type.optional && node.kind == Kind::nil) return {};
    if (type.form == Form::map) return read_map(node, key, type);
    if (type.form == Form::structure) return read_struct(node, key, type);
    if (type.form != Form::list) return read_leaf(node, key, type);
    Value list = Value::list();
    if (!expect(node, key, Kind::list)) return list;
    for (const YamlNode& item : node.children) list.push(read_part(item, key, type.parts.front()));
    return list;
}

Value TypedReader::read_map(const YamlNode& node, std::string_view key,
                            const ValueType& type) const {
    Value map = Value::map();
    if (!expect(node, key, Kind::map)) return map;
    const ValueType& key_type = type.parts.front();
    for (const YamlNode& entry : node.children) {
        const Value element = read_part(key_as_node(entry, key_type), key, key_type);
        const bool is_new = map.set(element, read_part(entry, key, type.parts.back())).is_nil();
        if (!is_new && !element.is_nil()) {
            problems_.add(entry.place, "'", key, "' has the key ", to_json(element), " twice");
        }
    }
    return map;
}

Value TypedReader::read_struct(const YamlNode& node, std::string_view key,
                               const ValueType& type) const {
    Value map = Value::map();
    if (!expect(node, key, Kind::map)) return map;
    for (std::size_t field = 0; field < type.names.size(); ++field) {
        const std::string& name = type.names[field];
        const ValueType& part = type.parts[field];
        if (const YamlNode* given = node.find(name)) {
            map.set(name, read_part(*given, name, part));
        } else if (!part.optional && part.form != Form::any) {
            problems_.add(node.place, "'", key, "' lacks the key '", name, "'");
        }
    }
    problems_.allow_only(node, key, type.names);
    return map;
}

Value TypedReader::read_leaf(const YamlNode& node, std::string_view key,
                             const ValueType& type) const {
    if (type.form == Form::entity || type.form == Form::resource) {
        problems_.add(node.place, "'", key, "' is of type ", type.word,
                      ", which content cannot give");
        return {};
    }
    if (type.form == Form::real && node.kind == Kind::integer) return node.scalar.as_real();
    if (type.form == Form::bytes && node.kind == Kind::text) {
        return View::bytes(node.scalar.as_text());
    }
    const bool is_scalar = type.kind() != Kind::nil && type.form != Form::cell;
    if (is_scalar && !expect(node, key, type.kind())) return {};
    Value value = node.to_value();
    if (type.form == Form::prototype) {
        mentions_.push_back({node.place, std::string{value.as_text()}});
    }
    try {
        check_type(type, value, key);
    } catch (const Refusal& cause) {
        problems_.add(node.place, cause.what());
    }
    return value;
}

bool TypedReader::expect(const YamlNode& node, std::string_view key, Kind kind) const {
    if (node.kind == kind) return true;
    std::string_view hint;
    if (kind == Kind::text && !node.scalar.is_nil()) hint = "; put it in quotes";
    if (kind == Kind::boolean) hint = "; write true or false";
    problems_.add(node.place, "'", key, "' takes ", name_of(kind), ", not ", describe_node(node),
                  hint);
    return false;
}

}  // namespace strake::content
