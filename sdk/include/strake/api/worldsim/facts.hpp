// Facts: named values that say what is the case in the world.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <strake/api/content.hpp>

namespace strake::worldsim {

/// Of the public and of the secret ones, each.
inline constexpr std::size_t max_facts = 1024;
inline constexpr std::size_t max_fact_name = 64;
/// As `flat_size` counts.
inline constexpr std::size_t max_fact_bytes = 1024;

/// Of the world: the facts that are not secret. Every client has them.
inline constexpr MapProperty<std::string, Value> facts{
    "worldsim.facts", Audience::public_, Storage::durable, {}, content::forbidden};

/// Without `value`, true. Without `secret`, a known fact stays as secret as it was and a new one is
/// public. Refuses with `bad_text`, `too_long`, `too_large` or `too_many_facts`.
inline constexpr Operation<void(std::string_view, std::optional<View>, std::optional<bool>)>
    publish{"worldsim.publish", {{"fact", "value", "secret"}, "Make something a fact"}};
/// False if it was none.
inline constexpr Operation<bool(std::string_view)> retract{
    "worldsim.retract", {{"fact"}, "Make something a fact no longer"}};
inline constexpr Operation<Value(std::string_view)> fact{
    "worldsim.fact", {{"fact"}, "A fact's value, secret or not, or nothing", Callers::moderators}};
inline constexpr Operation<Value()> list_facts{
    "worldsim.list_facts", {{}, "All facts, as {public, secret}", Callers::moderators}};

inline constexpr Check<Value(std::string_view, Value)> publishing{
    "worldsim.publishing", {{"fact", "value"}, "Whether a fact is published, and with what value"}};
/// It carries no value, since the console's viewers can follow notices.
inline constexpr Notice<std::string_view, bool> fact_changed{
    "worldsim.fact_changed",
    {{"fact", "holds"}, "A fact is new, has a new value or was retracted"}};

}  // namespace strake::worldsim
