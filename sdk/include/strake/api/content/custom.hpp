// Entities and properties that a game declares in content.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include <strake/api/content.hpp>

namespace strake::content {

/// Each custom type has a prototype of its own name. Without `holder`, the world holds the entity.
/// Refuses with `unknown_prototype`, or with `bad_holder` against the type's `held_by`, as any
/// later move does.
inline constexpr Operation<Entity(std::string_view, std::optional<Entity>)> create{
    "content.create", {{"proto", "holder"}, "Make a custom entity in a holder or in the world"}};

/// Those held directly, oldest first. Refuses with `unknown_type`.
inline constexpr Operation<std::vector<Entity>(std::optional<Entity>,
                                               std::optional<std::string_view>)>
    list{"content.list",
         {{"holder", "type"}, "The custom entities of a holder or of the world", Callers::viewers}};

inline constexpr Operation<void(Entity, std::optional<Entity>)> move{
    "content.move", {{"entity", "holder"}, "Give a custom entity to a holder or to the world"}};

inline constexpr Operation<void(Entity)> destroy{
    "content.destroy", {{"entity"}, "Destroy a custom entity and all that it holds"}};

/// `create` refuses with `destroyed` if a subscriber destroys it.
inline constexpr Hook<Entity> init{"content.init", {{"entity"}, "A custom entity has been made"}};
inline constexpr Hook<Entity> finish{
    "content.finish", {{"entity"}, "A custom entity, still intact, is being destroyed"}};

/// For any module's property. Checks type and bounds, and that the entities and prototypes which it
/// names exist. Refuses with `forbidden` for one that has a `loader`.
inline constexpr Operation<void(Entity, std::string_view, std::optional<View>)> set{
    "content.set", {{"entity", "property", "value"}, "Set a property; without a value, reset it"}};

inline constexpr Operation<View(Entity, std::string_view)> get{
    "content.get", {{"entity", "property"}, "A property's own, inherited or default value"}};

}  // namespace strake::content
