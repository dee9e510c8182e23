#include <limits>

#include <strake/internal/tiled/limits.hpp>
#include <strake/internal/tiled/properties.hpp>

namespace strake::tiled {
namespace {

void set_property(const Document& document, const Node& at, Value& all, std::string_view name,
                  Value value) {
    if (all.size() >= max_properties) {
        document.fail(at.offset,
                      cat("this is beyond the limit of ", max_properties, " properties"));
    }
    all.set(name, std::move(value));
}

std::int64_t any_integer(const Document& document, const Node& node) {
    using Limits = std::numeric_limits<std::int64_t>;
    return document.integer(node, Limits::min(), Limits::max());
}

/// A property, or an item of a list.
Value read_typed(const Document& document, const Node& property) {
    const std::string_view type = property["type"];
    const Node* given = property.find("value");
    if (type == "list") {
        Value list = Value::list();
        for (const Node* item : property.all("value", "item")) {
            list.push(read_typed(document, *item));
        }
        return list;
    }
    if (type == "class") {
        if (given != nullptr && given->kind != Kind::map) {
            document.fail(given->offset, "the value of a class must be an object of its members");
        }
        return overlaid(Value::map(), given != nullptr ? read_untyped(document, *given)
                                                       : read_properties(document, property));
    }
    // XML has text of several lines as the element's content.
    const Node& value = given != nullptr ? *given : property;
    if (type == "int" || type == "object") return any_integer(document, value);
    if (type == "float") return document.real(value);
    if (type == "bool") return document.flag(value);
    return given != nullptr ? read_untyped(document, value) : Value{value.text};
}

}  // namespace

Value read_untyped(const Document& document, const Node& node) {
    if (node.kind == Kind::nil) return {};
    if (node.kind == Kind::boolean) return document.flag(node);
    if (node.kind == Kind::integer) return any_integer(document, node);
    if (node.kind == Kind::real) return document.real(node);
    if (node.kind == Kind::text) return node.text;
    Value all = node.kind == Kind::list ? Value::list() : Value::map();
    for (const Node& member : node.children) {
        if (node.kind == Kind::map) {
            set_property(document, member, all, member.name, read_untyped(document, member));
        } else if (member.find("type") != nullptr && member.find("value") != nullptr) {
            all.push(read_typed(document, member));
        } else {
            all.push(read_untyped(document, member));
        }
    }
    return all;
}

Value read_properties(const Document& document, const Node& owner) {
    const Node* list = owner.find("properties");
    if (list == nullptr) return {};
    // Before version 1.2, JSON had a plain object.
    if (!document.is_xml() && list->kind == Kind::map) return read_untyped(document, *list);
    Value all = Value::map();
    for (const Node& property : list->children) {
        set_property(document, property, all, property["name"], read_typed(document, property));
    }
    return all;
}

Value overlaid(View base, View over) {
    if (base.is_nil()) return over;
    Value all = base;
    for (const auto [name, value] : over.entries()) all.set(name, value);
    return all;
}

std::string as_written(View value) {
    return value.kind() == Kind::text ? std::string{value.as_text()} : to_json(value);
}

}  // namespace strake::tiled
