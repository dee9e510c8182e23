// The cells on which entities stand, and what happens when they come, step and go.
#pragma once

#include <strake/api/maps/instances.hpp>

namespace strake::maps {

/// Where an entity on a map is now. Only `place` and `step` write it.
inline constexpr Property<std::optional<Cell>> cell{
    "maps.cell", Audience::server, Storage::lazy, {}, content::forbidden};
/// Where it was last placed. Clients get this and its walk, so that a step sends nothing.
inline constexpr Property<std::optional<Cell>> position{
    "maps.position", Audience::public_, Storage::lazy, {}, content::forbidden};
/// It may be put on a closed cell, as a locker or a torch is.
inline constexpr Property<bool> on_walls{"maps.on_walls", Audience::server, Storage::durable};
/// Stepping onto it or off it raises `walked`.
inline constexpr Property<bool> trigger{"maps.trigger", Audience::server, Storage::durable};
inline constexpr Property<bool> ignores_warps{"maps.ignores_warps", Audience::server,
                                              Storage::durable};

/// In `place`, before `placed`.
inline constexpr Hook<Entity, Entity> entered{"maps.entered",
                                              {{"entity", "map"}, "An entity came onto a map"}};
/// Whatever takes it away, destruction included. It still stands there.
inline constexpr Hook<Entity, Entity> leaving{"maps.leaving",
                                              {{"entity", "map"}, "An entity is leaving a map"}};
/// In every `place`, also onto the cell where the entity stood.
inline constexpr Hook<Entity> placed{"maps.placed", {{"entity"}, "An entity was put on a cell"}};
/// After `placed`, if it stood on another cell or map. Warps and rescues go through `place` too.
inline constexpr Hook<Entity, Entity, Cell> teleported{
    "maps.teleported", {{"entity", "from_map", "from"}, "An entity was moved without walking"}};

/// A step raises these for what it leaves and then for what it enters, static items first, and
/// last takes a warp. Once a subscriber moves or destroys the walker, the rest do not fire.
inline constexpr Hook<Entity, Entity, bool> walked{
    "maps.walked", {{"walker", "trigger", "entering"}, "A step onto or off a trigger entity"}};
inline constexpr Hook<Entity, Entity, std::int64_t, bool> walked_static{
    "maps.walked_static",
    {{"walker", "map", "item", "entering"}, "A step onto or off a static trigger"}};
/// A refusal makes the warp inert for this step.
inline constexpr Check<Place(Entity, Place)> warping{
    "maps.warping", {{"walker", "to"}, "Where a warp takes a walker"}};

/// Without `at`, on a free cell of the largest connected region. Refuses with `blocked` if the
/// terrain, a static item or a manual block is in the way of its body, or if it blocks walking and
/// so does another entity there. The cell where it stands is never refused. Fires no trigger.
inline constexpr Operation<Cell(Entity, Entity, std::optional<Cell>)> place{
    "maps.place", {{"entity", "map", "at"}, "Put an entity on a map, from wherever it is"}};

inline constexpr std::int32_t max_displacement = 32;
/// On the nearest cell within `max_displacement` that `place` accepts, or else on any.
inline constexpr Operation<Cell(Entity, Entity, Cell)> place_near{
    "maps.place_near", {{"entity", "map", "at"}, "Put an entity on or close to a cell"}};

/// Changes `cell` and visibility, but not `position`, and fires triggers and warps: afterwards the
/// walker may be elsewhere or gone. False if the way is closed. Refuses with `too_far` unless `to`
/// is next to it.
inline constexpr Operation<bool(Entity, Cell)> step{
    "maps.step", {{"entity", "to"}, "Advance a walker by a cell", Callers::modules}};

/// Between the edges of their bodies. Refuses with `not_on_map` unless both stand on the same map.
inline constexpr Operation<std::int64_t(Entity, Entity)> distance{
    "maps.distance",
    {{"from", "to"}, "Steps between two entities, ignoring walls", Callers::viewers}};

/// Those whose body reaches that close, in id order. Spectators are left out.
inline constexpr Operation<std::vector<Entity>(Entity, Cell, std::int32_t)> near{
    "maps.near",
    {{"map", "at", "radius"}, "What stands within a distance of a cell", Callers::viewers}};

}  // namespace strake::maps
