// Who sees what.
#pragma once

#include <strake/api/maps/instances.hpp>

namespace strake::maps {

/// Stands on any cell, watches, blocks nothing and is never seen. It does not survive a restart.
inline constexpr EntityType spectator_type{"spectator"};

inline constexpr std::int32_t max_sight = 64;
/// How many cells far a watcher sees, up to `max_sight`. Its own value of this and the next three
/// takes effect at its next step, `place` or `refresh`; its prototype's soon after the reload.
inline constexpr Property<std::int32_t> sight{"maps.sight", Audience::owner, Storage::durable, 12};
inline constexpr Property<bool> sees_through{"maps.sees_through", Audience::owner,
                                             Storage::durable};
/// It sneaks or is a trap: nobody sees it unless a subscriber of `looking` says so.
inline constexpr Property<bool> concealed{"maps.concealed", Audience::owner, Storage::durable};
/// Of a watcher: `looking` is raised for all that it could see, concealed or not.
inline constexpr Property<bool> checked_sight{"maps.checked_sight", Audience::server,
                                              Storage::durable};

/// How well a watcher makes something out. What that means for the picture is up to the game.
enum class Visibility : std::uint8_t { none, sensed, outline, full };
constexpr std::array<std::string_view, 4> names_of(Visibility /*tag*/) {
    return {"none", "sensed", "outline", "full"};
}

/// Of a map: the entities that stand on it and are watching, spectators included.
inline constexpr SetProperty<Entity> watchers{.name = "maps.watchers",
                                              .loader = content::forbidden};
/// What a watcher sees in any mode, itself excluded, and the reverse. Empty off a map.
inline constexpr SetProperty<Entity> sees{.name = "maps.sees", .loader = content::forbidden};
inline constexpr SetProperty<Entity> seen_by{.name = "maps.seen_by", .loader = content::forbidden};
/// Of a watcher: those of `sees` that it does not see in full.
inline constexpr MapProperty<Entity, Visibility> modes{
    .name = "maps.modes", .audience = Audience::owner, .loader = content::forbidden};

/// For a target within distance and line of sight, whenever either moves or is refreshed. `mode`
/// starts as `none` if the target is `concealed`, else as `full`. A failure counts as `none`.
inline constexpr Check<Visibility(Entity, Entity, Visibility)> looking{
    "maps.looking", {{"watcher", "target", "mode"}, "How well a watcher sees a target"}};

inline constexpr Notice<Entity, Entity, Visibility> appeared{
    "maps.appeared", {{"target", "watcher", "mode"}, "A target came into a watcher's view"}};
inline constexpr Notice<Entity, Entity, Visibility> mode_changed{
    "maps.mode_changed", {{"target", "watcher", "mode"}, "A watcher sees a target differently"}};
inline constexpr Notice<Entity, Entity> changed{
    "maps.changed", {{"target", "watcher"}, "Something that a watcher sees has changed"}};
/// The watcher comes first and the target is an id, for it may have been destroyed.
inline constexpr Notice<Entity, Id> disappeared{
    "maps.disappeared", {{"watcher", "target"}, "A target left a watcher's view"}};

/// The spectator has no holder now. Whoever made it places it again or destroys it.
inline constexpr Hook<Entity, Entity> ejected{
    "maps.ejected", {{"spectator", "map"}, "A spectator's map is being destroyed"}};

/// Holds through moves between maps, but not through a restart.
inline constexpr Operation<void(Entity, bool)> watch{
    "maps.watch",
    {{"entity", "on"}, "Start or stop tracking what an entity sees", Callers::modules}};

/// The spectator is watching. Move it with `place` and end it with `Entity::destroy`.
inline constexpr Operation<Entity(Entity, std::optional<Cell>, std::optional<std::int32_t>)>
    spectate{"maps.spectate", {{"map", "at", "sight"}, "Make a spectator on a map"}};

/// What it sees, who sees it and what it hides; for a map, what every watcher there sees.
inline constexpr Operation<void(Entity)> refresh{
    "maps.refresh", {{"entity"}, "Take a fresh look after a change that bears on sight"}};

/// Raises `changed` for each who sees it. It does nothing off a map.
inline constexpr Operation<void(Entity)> show_change{
    "maps.show_change", {{"entity"}, "Tell those who see an entity that it has changed"}};

/// Looks at everything on the map and not at `sees`, so that it can check that.
inline constexpr Operation<std::vector<Entity>(Entity)> visible{
    "maps.visible", {{"watcher"}, "What an entity can see, computed afresh", Callers::viewers}};

}  // namespace strake::maps
