// Prototypes from YAML files. A module reads them as the values that its entities inherit.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <strake/job.hpp>
#include <strake/types.hpp>

namespace strake::content {

inline constexpr Interface api{"content", 1};

/// As a property's `loader`: only running code may set it. Content that does is an error, and
/// `content.set` refuses.
inline constexpr std::string_view forbidden = "content.forbidden";

/// A module may provide the task `MODULE.required_keys`, which returns the names of those of its
/// properties that content must give to every prototype of their type.
inline constexpr std::string_view required_keys_suffix = ".required_keys";

/// A module may provide the task `MODULE.check_content`, which content without errors is shown to
/// as `{name: {type, place, values}}`, after inheritance. It may warn; a refusal is an error.
inline constexpr std::string_view check_content_suffix = ".check_content";

/// Marks a custom entity, which is one of a type that content defines, and says who may know of it.
/// It comes from the prototype. A module that reads it without needing `api` declares it too.
inline constexpr Property<std::optional<Audience>> audience{
    "content.audience", Audience::server, Storage::durable, {}, forbidden};

/// Text that, where content gives it, must name a prototype.
struct Reference {
    std::string name;
};

/// Empty unless content defines the prototype.
inline constexpr Operation<std::optional<std::string_view>(std::string_view)> type_of{
    "content.type_of", {{"proto"}, "The entity type of a prototype", Callers::viewers}};

inline bool has_prototype(const Job& job, const EntityType& type, std::string_view name) {
    // A refusal would search all names for a hint.
    if (const auto known = job.call(type_of, name)) return *known == type.name.view();
    try {
        job.prototype(type, name);
        return true;
    } catch (const Refusal&) {
        return false;
    }
}

}  // namespace strake::content

template <>
struct strake::Codec<strake::content::Reference> {
    static constexpr Kind kind = Kind::text;
    static std::string type() { return "prototype"; }
    static View encode(const content::Reference& reference, Scratch /*scratch*/) {
        return reference.name;
    }
    static content::Reference decode(View value, strake_job* /*job*/) {
        return {std::string{value.as_text()}};
    }
};
