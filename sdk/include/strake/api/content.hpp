// Prototypes from YAML files. A module reads them as the values that its entities inherit.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <strake/job.hpp>
#include <strake/types.hpp>

namespace strake::content {

inline constexpr Interface api{"content", 1};

/// As a property's `loader`: only running code may set it, and content that does is an error.
inline constexpr std::string_view forbidden = "content.forbidden";

/// A module may provide the task `MODULE.required_keys`, which returns the names of those of its
/// properties that content must give to every prototype of their type.
inline constexpr std::string_view required_keys_suffix = ".required_keys";

/// Marks a custom entity, which is one of a type that content defines, and says who may know of it.
/// A module that reads it without needing `api` declares it too.
inline constexpr Property<std::optional<Audience>> audience{
    "content.audience", Audience::server, Storage::durable, {}, forbidden};

/// Text that, where content gives it, must name a prototype.
struct Reference {
    std::string name;
};

inline bool has_prototype(const Job& job, const EntityType& type, std::string_view name) {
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
