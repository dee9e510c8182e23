// How TypeScript spells names, comments and the types of declarations.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "schema.hpp"

namespace strake::ctl::typescript {

/// A value's type depends on its way: an id will do for an entity that a script gives, but it
/// always gets the entity itself.
enum class Way : std::uint8_t { given, got, got_frozen };

struct Use {
    Way way = Way::got;
    /// A test stands outside the world, and knows entities only as ids.
    bool outside = false;
    /// The entity type of the prototypes that may be given; any if empty.
    std::string_view prototypes_of{};
};

/// `name` is that of the parameter or field: text called `proto` is a prototype's name.
std::string spell(const ValueType& type, const Use& use, std::string_view name = {});

/// Whether a variable may have this name.
bool is_identifier(std::string_view name);
/// As a string literal.
std::string literal(std::string_view text);
/// As an object's key, in quotes if need be.
std::string key(std::string_view name);
/// The literals joined by `|`, or `never`.
std::string one_of(const std::vector<std::string>& names);
/// A line of documentation, or nothing for no text.
std::string comment(std::string_view text, std::string_view indent);

}  // namespace strake::ctl::typescript
