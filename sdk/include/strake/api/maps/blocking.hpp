// What closes cells besides the map's file: entities and manual blocks.
#pragma once

#include <algorithm>

#include <strake/api/maps/instances.hpp>
#include <strake/ground.hpp>

namespace strake::maps {

/// What an entity closes its cells to. Walks, paths and traces follow a write at once; call
/// `refresh` after one that bears on sight.
inline constexpr Property<bool> blocks_walking{"maps.blocks_walking", Audience::public_,
                                               Storage::durable};
inline constexpr Property<bool> blocks_shots{"maps.blocks_shots", Audience::public_,
                                             Storage::durable};
inline constexpr Property<bool> blocks_sight{"maps.blocks_sight", Audience::public_,
                                             Storage::durable};
/// While it is open it blocks nothing. Change it with `set_open`.
inline constexpr Property<bool> open{"maps.open", Audience::public_, Storage::durable};

/// It covers every cell within this many steps of its own.
inline constexpr Property<std::int32_t> body{.name = "maps.body",
                                             .audience = Audience::public_,
                                             .storage = Storage::durable,
                                             .bounds = {0, max_body_radius}};

/// In the order of `Obstacle::rank`.
enum class ObstacleKind : std::uint8_t { solid, door, critter };
constexpr std::array<std::string_view, 3> names_of(ObstacleKind /*tag*/) {
    return {"solid", "door", "critter"};
}
/// Of an entity that blocks walking: which paths may cross it as a last resort.
inline constexpr Property<ObstacleKind> obstacle{"maps.obstacle", Audience::public_,
                                                 Storage::durable};

/// It travels with another: it blocks nothing, nothing on the map stops it, and its steps fire no
/// trigger or warp.
inline constexpr Property<bool> carried{
    "maps.carried", Audience::public_, Storage::durable, {}, content::forbidden};

/// What the properties above come to, for an Entity or a client's copy of one.
template <class Source>
Body body_of(const Source& entity) {
    Body made{std::clamp(entity.get(body), 0, max_body_radius)};
    made.own.flags =
        static_cast<std::uint8_t>((entity.get(blocks_walking) ? closed_to_walking : 0) |
                                  (entity.get(blocks_shots) ? closed_to_shots : 0) |
                                  (entity.get(blocks_sight) ? closed_to_sight : 0));
    if (made.own.flags == 0 || entity.get(open) || entity.get(carried)) return {made.radius};
    made.own.rank = static_cast<std::uint8_t>(entity.get(obstacle));
    return made;
}

/// Of a map: each manual block's flags, by `block_key`. Change it with `block`.
inline constexpr MapProperty<std::int64_t, std::uint8_t> blocks{
    "maps.blocks", Audience::public_, Storage::durable, {}, content::forbidden};
constexpr std::int64_t block_key(Cell at) {
    return (std::int64_t{at.y} * max_grid_side) + at.x;
}
constexpr Cell cell_of_block(std::int64_t key) {
    return {static_cast<std::int32_t>(key % max_grid_side),
            static_cast<std::int32_t>(key / max_grid_side)};
}

/// `flags` is a sum of `closed_to_walking` and its like; 0 lifts the block. Who stands there stays.
inline constexpr Operation<void(Entity, Cell, std::uint8_t)> block{
    "maps.block",
    {{"map", "at", "flags"}, "Close a cell to walking (1), shots (2) or sight (4); 0 lifts it"}};

/// Refuses with `blocked` to close on something that blocks walking, other than a door.
inline constexpr Operation<void(Entity, bool)> set_open{
    "maps.set_open", {{"entity", "open"}, "Open or close a door"}};

/// From terrain, static items, manual blocks and entities together.
inline constexpr Operation<std::uint8_t(Entity, Cell)> flags_at{
    "maps.flags_at",
    {{"map", "at"},
     "What a cell is closed to: walking (1), shots (2), sight (4)",
     Callers::viewers}};

/// Whether nothing but the entity itself closes to walking a cell that its body would cover.
inline constexpr Operation<bool(Entity, Cell, std::optional<Entity>)> can_stand{
    "maps.can_stand",
    {{"map", "at", "entity"}, "Whether a walker could stand on a cell", Callers::viewers}};

}  // namespace strake::maps
