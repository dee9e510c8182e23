// Maps: terrain, where things stand, paths, and who sees what.
#pragma once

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

/// One lock covers a map and all that is on it.
inline constexpr EntityType type{.name = "map", .owns_lock = true};

/// Of a map: the bytes that Grid reads.
inline constexpr Property<Resource> grid{
    "maps.grid", Audience::public_, Storage::durable, {}, "maps.read_grid"};
/// Of a map: the entities that stand on it and are watching.
inline constexpr SetProperty<Entity> watchers{.name = "maps.watchers",
                                              .loader = content::forbidden};

/// Where an entity on a map is now. Only `place` and `step` write it.
inline constexpr Property<std::optional<Cell>> cell{
    "maps.cell", Audience::server, Storage::lazy, {}, content::forbidden};
/// Where it was last placed. Clients get this and its walk, so that a step sends nothing.
inline constexpr Property<std::optional<Cell>> position{
    "maps.position", Audience::public_, Storage::lazy, {}, content::forbidden};
inline constexpr std::int32_t max_sight = 64;
/// How many cells far a watcher sees, up to `max_sight`. Its own value takes effect at its next
/// step, `place` or `watch`; its prototype's soon after the reload.
inline constexpr Property<std::int32_t> sight{"maps.sight", Audience::owner, Storage::durable, 12};
/// What a watcher sees, itself excluded, and the reverse. Empty off a map.
inline constexpr SetProperty<Entity> sees{.name = "maps.sees", .loader = content::forbidden};
inline constexpr SetProperty<Entity> seen_by{.name = "maps.seen_by", .loader = content::forbidden};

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

/// Of a map's prototype: spawns written in content, and those drawn in a map file.
inline constexpr Property<std::vector<Spawn>> spawns{"maps.spawns"};
inline constexpr Property<std::vector<Spawn>> drawn_spawns{.name = "maps.drawn_spawns",
                                                           .loader = "maps.read_spawns"};

/// The module whose type the prototype has makes one and places it; the others do nothing.
inline constexpr Hook<Entity, std::string_view, Cell, std::optional<std::int64_t>> spawning{
    "maps.spawning", {{"map", "proto", "at", "amount"}, "A new map asks for one of its spawns"}};

/// At the end of `place`, also when the entity stayed on its map.
inline constexpr Hook<Entity> placed{"maps.placed", {{"entity"}, "An entity was put on a cell"}};

struct Info {
    std::string geometry;
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::int64_t blocked = 0;
    static constexpr auto fields =
        std::tuple{Field{"geometry", &Info::geometry}, Field{"width", &Info::width},
                   Field{"height", &Info::height}, Field{"blocked", &Info::blocked}};
};

struct Path {
    double cost = 0;
    /// From the start to the goal, both included.
    std::vector<Cell> cells;
    static constexpr auto fields =
        std::tuple{Field{"cost", &Path::cost}, Field{"cells", &Path::cells}};
};

/// From the console, `source` may also be a map file's path.
inline constexpr Operation<Entity(std::string_view)> create{
    "maps.create", {{"source"}, "Make a map from a prototype or a map file"}};

/// The map that the config's `maps.generate` made from this prototype. Refuses with `unknown_map`.
inline constexpr Operation<Entity(std::string_view)> find{
    "maps.find", {{"proto"}, "The map generated from a prototype at the first start"}};

inline constexpr Operation<Info(Entity)> info{"maps.info", {{"map"}, "A map's size and geometry"}};

/// Refuses with `no_path`, also if the search exceeds the setting `maps.search_limit`.
inline constexpr Operation<Path(Entity, Cell, Cell)> find_path{
    "maps.find_path", {{"map", "from", "to"}, "The cheapest path between two cells"}};

/// Without `at`, on a free cell of the largest connected region. Refuses with `blocked`.
inline constexpr Operation<Cell(Entity, Entity, std::optional<Cell>)> place{
    "maps.place", {{"entity", "map", "at"}, "Put an entity on a map, from wherever it is"}};

/// Changes `cell` and visibility, but not `position`. False if the cell is closed.
inline constexpr Operation<bool(Entity, Cell)> step{
    "maps.step", {{"entity", "to"}, "Advance a walker by a cell", Callers::modules}};

/// Refuses with `not_on_map` unless both stand on the same map.
inline constexpr Operation<std::int64_t(Entity, Entity)> distance{
    "maps.distance", {{"from", "to"}, "Steps between two entities, ignoring walls"}};

inline constexpr Operation<std::vector<Entity>(Entity, Cell, std::int32_t)> near{
    "maps.near", {{"map", "at", "radius"}, "What stands within a distance of a cell"}};

/// Holds through moves between maps, but not through a restart.
inline constexpr Operation<void(Entity, bool)> watch{
    "maps.watch",
    {{"entity", "on"}, "Start or stop tracking what an entity sees", Callers::modules}};

/// Looks at everything on the map and uses no cache, so that it can check `sees`.
inline constexpr Operation<std::vector<Entity>(Entity)> visible{
    "maps.visible", {{"watcher"}, "What an entity can see, computed afresh"}};

inline constexpr std::size_t terrain_chunk_cells = 65'536;

/// Part of what `make_grid` takes. Clients work the regions out for themselves.
struct TerrainChunk {
    /// Which grid it is part of; a map's may change between two calls.
    Resource grid;
    std::string geometry;
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::int64_t offset = 0;
    /// A byte for each cell from `offset` on, row by row.
    Bytes flags;
    static constexpr auto fields = std::tuple{
        Field{"grid", &TerrainChunk::grid},     Field{"geometry", &TerrainChunk::geometry},
        Field{"width", &TerrainChunk::width},   Field{"height", &TerrainChunk::height},
        Field{"offset", &TerrainChunk::offset}, Field{"flags", &TerrainChunk::flags}};
};

/// Up to `terrain_chunk_cells` cells. Refuses with `bad_offset` unless the map has that cell.
inline constexpr Operation<TerrainChunk(Actor, std::optional<std::int64_t>)> terrain{
    "maps.terrain",
    {{"actor", "offset"}, "Part of the grid of the map that you are on", Callers::players}};

}  // namespace strake::maps
