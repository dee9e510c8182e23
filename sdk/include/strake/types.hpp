// Types as signatures and declarations spell them, and checking values against them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <strake/declarations.hpp>

namespace strake {

/// How deep lists, maps and structs may nest, in a type and in a value.
inline constexpr std::size_t max_nesting = 16;

/// A parsed `Codec::type`, such as `list<{proto:prototype,at:cell?,hand:enum<left|right>}>`.
struct ValueType {
    enum class Form : std::uint8_t {
        any,
        boolean,
        integer,
        real,
        text,
        bytes,
        cell,
        entity,
        prototype,
        resource,
        enumeration,
        list,
        map,
        structure,
        /// A name that only its own Codec understands.
        opaque
    };

    Form form = Form::any;
    bool optional = false;
    /// As written, for a form that has no parts or members.
    std::string word{};
    /// An enum's members or a struct's fields.
    std::vector<std::string> names{};
    /// A list's item, a map's key and value, or a struct's fields.
    std::vector<ValueType> parts{};

    /// Kind::nil if it varies or is unknown.
    Kind kind() const;
    /// Its one spelling, without spaces.
    std::string text() const;
};

/// Words that stand for other types, such as a game's enums.
using TypeNames = std::map<std::string, ValueType, std::less<>>;

/// Allows spaces between the parts. Refuses with `bad_type`.
ValueType parse_type(std::string_view text, const TypeNames& named = {});

/// Refuses with `wrong_type` or `bad_value` unless the value fits at every depth: a struct has its
/// fields and no others, numbers are finite and text is UTF-8. An integer will do for a real.
/// Whether an entity or prototype exists is not checked. The message starts with `what`.
void check_type(const ValueType& type, View value, std::string_view what);

/// Refuses with `out_of_range`. Bounds apply to a number, or to the size of a string or container.
void check_bounds(const Bounds& bounds, View value, std::string_view what);

/// Both checks, for a value from outside that is meant for this property. Nil passes, as it resets.
/// `int` means 64 bits, so a narrower property that outsiders write needs bounds.
void check_value(const PropertyInfo& property, View value);

}  // namespace strake
