// Critters: the entities that walk, whether a player or the game controls them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <strake/api/content.hpp>
#include <strake/entity.hpp>
#include <strake/walk_plan.hpp>

namespace strake::critters {

inline constexpr Interface api{"critters", 1};

inline constexpr EntityType type{"critter"};

inline constexpr Property<std::string> name{"critters.name", Audience::public_, Storage::durable};
/// Cells a second, read when a walk starts. At 0 it cannot walk.
inline constexpr Property<double> speed{"critters.speed", Audience::public_, Storage::durable, 4.0};
/// Set while it walks. When the walk ends, `maps::position` says where.
inline constexpr Property<std::optional<WalkPlan>> plan{
    "critters.plan", Audience::public_, Storage::lazy, {}, content::forbidden};

inline constexpr Operation<Entity(std::string_view, Entity, std::optional<Cell>)> create{
    "critters.create", {{"proto", "map", "at"}, "Make a critter on a map"}};

/// False if there is no way there. The old walk ends either way.
inline constexpr Operation<bool(Actor, Cell)> walk{
    "critters.walk", {{"critter", "to"}, "Walk to a cell", Callers::players}};

inline constexpr Operation<void(Actor)> stop{"critters.stop",
                                             {{"critter"}, "End the walk", Callers::players}};

/// Ends the walk, as does any other move to a new holder.
inline constexpr Operation<Cell(Entity, Entity, std::optional<Cell>)> transfer{
    "critters.transfer", {{"critter", "map", "at"}, "Teleport a critter"}};

}  // namespace strake::critters
