// From what an operator types to an entity, and back.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include <strake/api/maps/placement.hpp>
#include <strake/api/operators.hpp>

namespace strake::world {

using operators::Who;

/// Runs `body` as a job on the target: an id, a generated map's name, a player's name for its
/// character, or `NAME/ID` for something that the character holds. An offline character is loaded
/// for it and put back, whether or not it succeeds. Loading runs game code, so a viewer is refused.
Value visit(Task& task, const Who& target, const std::function<Value(Job&, Entity)>& body);

/// A generated map's name or a map's id; else the place of that entity or player's character.
/// Refuses with `not_on_map`.
maps::Place find_place(const Job& job, const Who& where);

/// Of the entity, or of the nearest of its holders that stands on a map.
std::optional<maps::Place> place_of(Entity entity);

/// A critter's or an account's; else empty.
std::string name_of_entity(Entity entity);
/// {id, type, proto, name}
Value summary_of(Entity entity);
/// Adds {holder, map, at}.
Value with_whereabouts(Value summary, Entity entity);

/// Refuses with `unknown_prototype` and the nearest of all prototypes. `schema` is from
/// `describe_schema`.
[[noreturn]] void refuse_prototype(View schema, std::string_view proto);

}  // namespace strake::world
