// Maps and locations: making, regenerating and destroying them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <strake/api/content.hpp>
#include <strake/entity.hpp>
#include <strake/grid.hpp>
#include <strake/host.hpp>

namespace strake::maps {

inline constexpr Interface api{"maps", 1};

/// One lock covers a map and all that is on it. Its holder, if any, is its location.
inline constexpr EntityType type{.name = "map", .owns_lock = true};
inline constexpr EntityType location_type{.name = "location", .owns_lock = true};

/// Of a map: all that its file says, shared by every instance. Only `maps` reads the bytes.
inline constexpr Property<Resource> grid{
    "maps.grid", Audience::public_, Storage::durable, {}, "maps.read_grid"};
/// Of a location's prototype: the maps that it starts with.
inline constexpr Property<std::vector<content::Reference>> location_maps{"maps.maps"};

/// What a new map starts with.
struct Spawn {
    content::Reference proto;
    /// On how many cells; 1 if absent.
    std::optional<std::int64_t> count;
    /// How many on each, for things that stack.
    std::optional<std::int64_t> amount;
    /// A cell, or with `to` the corners of an area. Anywhere in the largest region if absent.
    std::optional<Cell> at;
    std::optional<Cell> to;
    static constexpr auto fields = std::tuple{
        Field{"proto", &Spawn::proto}, Field{"count", &Spawn::count},
        Field{"amount", &Spawn::amount}, Field{"at", &Spawn::at}, Field{"to", &Spawn::to}};
};

/// Of a map's prototype: spawns written in content. Those of its file add to them.
inline constexpr Property<std::vector<Spawn>> spawns{"maps.spawns"};

/// The module whose type the prototype has makes one and places it; the others do nothing.
inline constexpr Hook<Entity, std::string_view, Cell, std::optional<std::int64_t>> spawning{
    "maps.spawning", {{"map", "proto", "at", "amount"}, "A new map asks for one of its spawns"}};
/// Likewise for what a spawned entity holds. `slot` is empty for the usual place.
inline constexpr Hook<Entity, std::string_view, std::int64_t, std::string_view> stocking{
    "maps.stocking",
    {{"holder", "proto", "amount", "slot"}, "A spawned entity asks for what it holds"}};
inline constexpr Hook<Entity> spawned{
    "maps.spawned", {{"entity"}, "A spawned entity has its values and what it holds"}};
/// After it has been placed. The module that keeps its facing sets that.
inline constexpr Hook<Entity, std::int32_t> turning{
    "maps.turning", {{"entity", "degrees"}, "A spawn or an entrance gives an entity a facing"}};

/// It outlives its map: destroying or regenerating that moves it to safety. Players' characters
/// must have it.
inline constexpr Property<bool> kept{"maps.kept", Audience::server, Storage::durable};

struct Place {
    Entity map{0};
    /// Any free cell if absent.
    std::optional<Cell> at{};
    static constexpr auto fields = std::tuple{Field{"map", &Place::map}, Field{"at", &Place::at}};
};

/// `refuge` starts as the setting `maps.fallback`, if that map exists.
inline constexpr Check<std::optional<Place>(Entity, Entity, std::optional<Place>)> choosing_refuge{
    "maps.choosing_refuge", {{"entity", "map", "refuge"}, "Where a kept entity goes from a map"}};
/// It has no holder now, and is stored if it was before.
inline constexpr Notice<Entity> stranded{
    "maps.stranded", {{"entity"}, "A kept entity lost its map and had no refuge"}};

inline constexpr Hook<> generating{
    "maps.generating", {{}, "A new world has its generated maps; raised once in its life"}};
inline constexpr Hook<Entity> location_init{"maps.location_init",
                                            {{"location"}, "A new location has its maps"}};
inline constexpr Hook<Entity> location_finish{
    "maps.location_finish", {{"location"}, "A location, still intact, is being destroyed"}};
inline constexpr Hook<Entity> map_init{"maps.map_init",
                                       {{"map"}, "A new or regenerated map has its spawns"}};
inline constexpr Hook<Entity> map_finish{"maps.map_finish",
                                         {{"map"}, "A map, still intact, is being destroyed"}};
inline constexpr Hook<Entity, Entity> map_added{"maps.map_added",
                                                {{"location", "map"}, "A location gained a map"}};
inline constexpr Hook<Entity, Entity> map_removed{
    "maps.map_removed", {{"location", "map"}, "A location is losing a map, which still exists"}};

/// From the console, `source` may also be a map file's path.
inline constexpr Operation<Entity(std::string_view, std::optional<Entity>)> create{
    "maps.create", {{"source", "location"}, "Make a map from a prototype or a map file"}};

inline constexpr Operation<Entity(std::optional<std::string_view>)> create_location{
    "maps.create_location", {{"proto"}, "Make a location and its maps, or an empty one"}};

/// The map or location that the setting `maps.generate` made from this prototype, or else the map
/// of that prototype in `location`. Refuses with `unknown_map`.
inline constexpr Operation<Entity(std::string_view, std::optional<Entity>)> find{
    "maps.find",
    {{"proto", "location"}, "A generated map or location, or a location's map", Callers::viewers}};

/// Destroys what is on it but for spectators and what is `kept`, forgets manual blocks and removed
/// static items, and spawns again.
inline constexpr Operation<void(Entity)> regenerate{"maps.regenerate",
                                                    {{"map"}, "Make a map as good as new"}};

/// The same as `Entity::destroy`.
inline constexpr Operation<void(Entity)> destroy{
    "maps.destroy", {{"target"}, "Destroy a map or a location, moving players to safety"}};

struct Info {
    std::string geometry;
    std::int32_t width = 0;
    std::int32_t height = 0;
    /// Cells that terrain or static items close to walking.
    std::int64_t blocked = 0;
    static constexpr auto fields =
        std::tuple{Field{"geometry", &Info::geometry}, Field{"width", &Info::width},
                   Field{"height", &Info::height}, Field{"blocked", &Info::blocked}};
};

inline constexpr Operation<Info(Entity)> info{
    "maps.info", {{"map"}, "A map's size and geometry", Callers::viewers}};

}  // namespace strake::maps
