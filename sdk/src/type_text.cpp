// Reads and writes the spelling of types.
#include <algorithm>

#include <strake/types.hpp>

namespace strake {
namespace {

using Form = ValueType::Form;

struct TypeWord {
    std::string_view word;
    Form form;
    Kind kind;
};

constexpr std::array<TypeWord, 15> type_words{{{"any", Form::any, Kind::nil},
                                               {"bool", Form::boolean, Kind::boolean},
                                               {"int", Form::integer, Kind::integer},
                                               {"real", Form::real, Kind::real},
                                               {"text", Form::text, Kind::text},
                                               {"bytes", Form::bytes, Kind::bytes},
                                               {"cell", Form::cell, Kind::list},
                                               {"entity", Form::entity, Kind::integer},
                                               {"actor", Form::entity, Kind::integer},
                                               {"prototype", Form::prototype, Kind::text},
                                               {"resource", Form::resource, Kind::bytes},
                                               {"enum", Form::enumeration, Kind::text},
                                               {"list", Form::list, Kind::list},
                                               {"map", Form::map, Kind::map},
                                               {"{", Form::structure, Kind::map}}};

class TypeParser {
public:
    TypeParser(std::string_view text, const TypeNames& named)
        : whole_(text), rest_(text), named_(named) {}

    ValueType parse_whole() {
        ValueType type = parse(0);
        skip_spaces();
        if (!rest_.empty()) fail("its end");
        return type;
    }

private:
    ValueType parse(std::size_t depth) {
        if (depth > max_nesting) {
            refuse("bad_type", "the type is nested more than ", max_nesting, " deep");
        }
        ValueType type = accept('{') ? parse_fields(depth) : parse_named(depth);
        while (accept('?')) type.optional = true;
        return type;
    }

    ValueType parse_named(std::size_t depth) {
        const std::string_view word = take_word("a type");
        const auto* known = std::ranges::find(type_words, word, &TypeWord::word);
        if (known == type_words.end()) {
            const auto found = named_.find(word);
            if (found != named_.end()) return found->second;
            return {.form = Form::opaque, .word = std::string{word}};
        }
        ValueType type{.form = known->form};
        if (type.form != Form::enumeration && type.form != Form::list && type.form != Form::map) {
            type.word = word;
            return type;
        }
        require('<');
        if (type.form == Form::enumeration) {
            type.names.emplace_back(take_word("a member"));
            while (accept('|')) type.names.emplace_back(take_word("a member"));
        } else {
            type.parts.push_back(parse(depth + 1));
        }
        if (type.form == Form::map) {
            require(',');
            type.parts.push_back(parse(depth + 1));
        }
        require('>');
        return type;
    }

    ValueType parse_fields(std::size_t depth) {
        ValueType type{.form = Form::structure};
        while (!accept('}')) {
            if (!type.names.empty()) require(',');
            const std::string_view name = take_word("a field's name");
            if (std::ranges::find(type.names, name) != type.names.end()) {
                refuse("bad_type", "the type has the field '", name, "' twice");
            }
            type.names.emplace_back(name);
            require(':');
            type.parts.push_back(parse(depth + 1));
        }
        return type;
    }

    std::string_view take_word(std::string_view wanted) {
        skip_spaces();
        const std::string_view word = rest_.substr(0, rest_.find_first_of("<>{},:|? "));
        if (word.empty()) fail(wanted);
        rest_.remove_prefix(word.size());
        return word;
    }

    void skip_spaces() {
        while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    }

    bool accept(char mark) {
        skip_spaces();
        if (!rest_.starts_with(mark)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    void require(char mark) {
        if (!accept(mark)) fail(cat("'", mark, "'"));
    }

    [[noreturn]] void fail(std::string_view wanted) const {
        refuse("bad_type", "in the type '", printable(whole_), "', expected ", wanted,
               rest_.empty() ? " at the end" : cat(" before '", printable(rest_), "'"));
    }

    std::string_view whole_;
    std::string_view rest_;
    const TypeNames& named_;
};

std::string spell_required(const ValueType& type) {
    std::vector<std::string> parts;
    parts.reserve(type.parts.size());
    for (const ValueType& part : type.parts) {
        const bool is_field = type.form == Form::structure;
        parts.push_back(is_field ? cat(type.names[parts.size()], ":", part.text()) : part.text());
    }
    switch (type.form) {
        case Form::enumeration:
            return cat("enum<", join(type.names, "|"), ">");
        case Form::list:
            return cat("list<", join(parts, ","), ">");
        case Form::map:
            return cat("map<", join(parts, ","), ">");
        case Form::structure:
            return cat("{", join(parts, ","), "}");
        default:
            return type.word;
    }
}

}  // namespace

Kind ValueType::kind() const {
    const auto* known = std::ranges::find(type_words, form, &TypeWord::form);
    return known != type_words.end() ? known->kind : Kind::nil;
}

std::string ValueType::text() const {
    return cat(spell_required(*this), optional ? "?" : "");
}

ValueType parse_type(std::string_view text, const TypeNames& named) {
    return TypeParser{text, named}.parse_whole();
}

}  // namespace strake
