// Pushing, pulling and riding. Each takes a conscious actor next to what it names, and refuses
// with `unable`, `unseen`, `too_far`, or `carried` if either rides on a third.
#pragma once

#include <vector>

#include <strake/api/actions.hpp>
#include <strake/cell.hpp>

namespace strake::actions {

// Keys of an item or a critter.

inline constexpr Property<bool> pushable{"actions.pushable", Audience::public_, Storage::durable};
inline constexpr Property<std::int64_t> push_time{
    "actions.push_time", Audience::server, Storage::durable, 400, {}, {0, max_time.count()}};
inline constexpr Property<bool> pullable{"actions.pullable", Audience::public_, Storage::durable};
/// A critter that can be pulled only while it is knocked out or dead.
inline constexpr Property<bool> draggable{"actions.draggable", Audience::public_, Storage::durable};
/// The percentage of its speed that whoever pulls it keeps.
inline constexpr Property<std::int32_t> pull_pace{
    "actions.pull_pace", Audience::server, Storage::durable, 50, {}, {1, 100}};
/// Of a critter: how many may ride it.
inline constexpr Property<std::int32_t> seats{
    "actions.seats", Audience::public_, Storage::durable, 0, {}, {0, 64}};
/// Of a critter: whether a rider may say where it walks.
inline constexpr Property<bool> steerable{"actions.steerable", Audience::public_, Storage::durable,
                                          true};

/// Of a critter: what it pulls. A restart lets go.
inline constexpr Property<std::optional<Entity>> pulling{
    "actions.pulling", Audience::public_, Storage::none, {}, content::forbidden};
/// Of a mount: those who got on by `ride`, in that order. The first steers.
inline constexpr Property<std::vector<Entity>> seated{
    "actions.seated", Audience::public_, Storage::durable, {}, content::forbidden};

/// Starts the action `push`, and returns when it will end. The target then takes one step away from
/// the actor, with triggers and warps. Refuses with `immovable`, `blocked`, or as `start` does.
inline constexpr Operation<Millis(Actor, Entity)> push{
    "actions.push", {{"actor", "target"}, "Push something a cell away", Callers::players}};

/// The target follows onto each cell that the actor leaves, and through warps. Refuses with
/// `immovable`, or with `reserved` if another pulls it.
inline constexpr Operation<void(Actor, Entity)> pull{
    "actions.pull", {{"actor", "target"}, "Take hold of something to pull it", Callers::players}};
/// False if it pulled nothing.
inline constexpr Operation<bool(Actor)> let_go{"actions.let_go",
                                               {{"actor"}, "Stop pulling", Callers::players}};

/// Refuses with `no_seat`, or as `critters.attach` does.
inline constexpr Operation<void(Actor, Entity)> ride{
    "actions.ride", {{"actor", "mount"}, "Get on a mount", Callers::players}};
/// As `critters.walk` for the mount; without `to` it stops. Refuses with `not_riding` or
/// `not_steering`.
inline constexpr Operation<bool(Actor, std::optional<Cell>)> steer{
    "actions.steer", {{"actor", "to"}, "Make your mount walk to a cell", Callers::players}};
/// Onto a free cell beside the mount, or else its own. Refuses with `not_riding`, also for one that
/// the game attached.
inline constexpr Operation<void(Actor)> dismount{"actions.dismount",
                                                 {{"actor"}, "Get off a mount", Callers::players}};

inline constexpr Check<void(Entity, Entity)> may_pull{
    "actions.may_pull", {{"actor", "target"}, "Whether a critter may take hold of something"}};
inline constexpr Check<void(Entity, Entity)> may_ride{
    "actions.may_ride", {{"actor", "mount"}, "Whether a critter may get on another"}};
inline constexpr Notice<Entity, Entity, Cell> pushed{
    "actions.pushed", {{"actor", "target", "from"}, "Something was pushed off a cell"}};
inline constexpr Notice<Entity, Entity, bool> gripped{
    "actions.gripped", {{"actor", "target", "holding"}, "A critter began or ceased to pull"}};

}  // namespace strake::actions
