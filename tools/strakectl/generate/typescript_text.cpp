#include "typescript_text.hpp"

#include <algorithm>

namespace strake::ctl::typescript {
namespace {

using Form = ValueType::Form;

constexpr std::string_view reserved_words =
    " arguments await break case catch class const continue debugger default delete do else enum"
    " eval export extends false finally for function if implements import in instanceof interface"
    " let new null package private protected public return static super switch this throw true try"
    " typeof undefined var void while with yield ";

bool is_word(std::string_view name) {
    const auto starts = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$';
    };
    return !name.empty() && starts(name.front()) &&
           std::ranges::all_of(name, [&](char c) { return starts(c) || (c >= '0' && c <= '9'); });
}

std::string spell_prototype(const Use& use) {
    if (use.way != Way::given) return use.outside ? "Strake.Prototype" : "Strake.FoundPrototype";
    if (use.prototypes_of.empty()) return "Strake.Prototype";
    return cat("Strake.Prototype<", literal(use.prototypes_of), "> | Strake.FoundPrototype");
}

std::string spell_entity(const Use& use) {
    if (use.outside) return "number";
    return use.way == Way::given ? "Strake.EntityLike" : "Strake.AnyEntity";
}

std::string spell_struct(const ValueType& type, const Use& use) {
    std::vector<std::string> fields;
    fields.reserve(type.parts.size());
    for (const ValueType& part : type.parts) {
        const std::string& name = type.names[fields.size()];
        fields.push_back(cat(use.way == Way::got_frozen ? "readonly " : "", key(name),
                             use.way == Way::given && part.optional ? "?: " : ": ",
                             spell(part, use, name)));
    }
    return cat("{ ", join(fields, "; "), " }");
}

std::string spell_map(const ValueType& type, const Use& use) {
    const std::string_view frozen = use.way == Way::got_frozen ? "readonly " : "";
    const std::string value = spell(type.parts[1], use);
    const ValueType& keys = type.parts[0];
    if (keys.form == Form::enumeration)
        return cat("{ ", frozen, "[key in ", one_of(keys.names), "]?: ", value, " }");
    if (keys.form == Form::prototype)
        return cat("{ ", frozen, "[key in Strake.Prototype]?: ", value, " }");
    return cat("{ ", frozen, "[key: ", keys.kind() == Kind::integer ? "number" : "string",
               "]: ", value, " }");
}

std::string spell_required(const ValueType& type, const Use& use, std::string_view name) {
    switch (type.form) {
        case Form::boolean:
            return "boolean";
        case Form::integer:
        case Form::real:
            return "number";
        case Form::text:
            return name == "proto" ? spell_prototype(use) : "string";
        case Form::bytes:
        case Form::resource:
            return "Uint8Array";
        case Form::cell:
            return use.way == Way::given ? "Strake.CellLike" : "Strake.Cell";
        case Form::entity:
            return spell_entity(use);
        case Form::prototype:
            return spell_prototype(use);
        case Form::enumeration:
            return one_of(type.names);
        case Form::list:
            return cat(use.way == Way::got ? "Array<" : "ReadonlyArray<", spell(type.parts[0], use),
                       ">");
        case Form::map:
            return spell_map(type, use);
        case Form::structure:
            return spell_struct(type, use);
        default:
            return type.word == "void" ? "void" : "any";
    }
}

}  // namespace

std::string spell(const ValueType& type, const Use& use, std::string_view name) {
    const std::string required = spell_required(type, use, name);
    return type.optional && required != "any" ? required + " | null" : required;
}

bool is_identifier(std::string_view name) {
    return is_word(name) && reserved_words.find(cat(" ", name, " ")) == std::string_view::npos;
}

std::string literal(std::string_view text) {
    return to_json(text);
}

std::string key(std::string_view name) {
    return is_word(name) ? std::string{name} : literal(name);
}

std::string one_of(const std::vector<std::string>& names) {
    std::vector<std::string> literals;
    literals.reserve(names.size());
    for (const std::string& name : names) literals.push_back(literal(name));
    return names.empty() ? "never" : join(literals, " | ");
}

std::string comment(std::string_view text, std::string_view indent) {
    if (text.empty()) return "";
    std::string safe = printable(text);
    for (std::size_t at = safe.find("*/"); at != std::string::npos; at = safe.find("*/", at))
        safe.insert(++at, " ");
    return cat(indent, "/** ", safe, " */\n");
}

}  // namespace strake::ctl::typescript
