// Critters: the entities that walk, whether a player or the game controls them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <strake/api/content.hpp>
#include <strake/entity.hpp>
#include <strake/walk_plan.hpp>

namespace strake::critters {

inline constexpr Interface api{"critters", 1};

inline constexpr EntityType type{"critter"};
/// A party on the global map. Nothing holds it, it holds its members, and it ends with the last.
inline constexpr EntityType group{.name = "group", .owns_lock = true};

enum class Condition : std::uint8_t { alive, knocked_out, dead };
constexpr std::array<std::string_view, 3> names_of(Condition /*tag*/) {
    return {"alive", "knocked_out", "dead"};
}

/// What came of asking for a walk. All but `walking` leave the critter standing.
enum class Outcome : std::uint8_t { walking, there, no_path, no_speed, vetoed, carried };
constexpr std::array<std::string_view, 6> names_of(Outcome /*tag*/) {
    return {"walking", "there", "no_path", "no_speed", "vetoed", "carried"};
}

/// Why a walk ended. `refused` means that a new route was asked for and not given.
enum class Ending : std::uint8_t { arrived, stopped, blocked, refused, transferred, attached };
constexpr std::array<std::string_view, 6> names_of(Ending /*tag*/) {
    return {"arrived", "stopped", "blocked", "refused", "transferred", "attached"};
}

inline constexpr Property<std::string> name{"critters.name", Audience::public_, Storage::durable};
/// For the game to set and to heed, in `may_walk` for one. Movement ignores it.
inline constexpr Property<Condition> condition{"critters.condition", Audience::public_,
                                               Storage::durable};
/// Cells a second; at 0 it cannot walk. A walk follows a change from its next step on, or at once
/// through `set_speed`.
inline constexpr Property<double> speed{
    "critters.speed", Audience::public_, Storage::durable, 4.0, {}, {0, 1000}};
/// Set while it walks or its carrier does. Otherwise `maps::position`, `offset` and `facing` say
/// how it stands; `pose` answers in both cases.
inline constexpr Property<std::optional<WalkPlan>> plan{
    "critters.plan", Audience::public_, Storage::lazy, {}, content::forbidden};
inline constexpr Property<Offset> offset{
    "critters.offset", Audience::public_, Storage::lazy, {}, content::forbidden};
/// Degrees clockwise from up.
inline constexpr Property<std::int32_t> facing{
    "critters.facing", Audience::public_, Storage::lazy, 180, {}, {0, 359}};
/// Grows with each teleport and `resend`. A client then drops its prediction and does not smooth.
inline constexpr Property<std::int64_t> resets{"critters.resets", Audience::public_, Storage::none,
                                               0, content::forbidden};
/// Of the connection that controls it, written by `players`. Half of it bounds a catch-up.
inline constexpr Property<Millis> round_trip{
    "critters.round_trip", Audience::server, Storage::none, {}, content::forbidden};

/// Whom it is attached to, and the reverse. Both are on one cell or in one group.
inline constexpr Property<std::optional<Entity>> carrier{
    "critters.carrier", Audience::public_, Storage::durable, {}, content::forbidden};
inline constexpr SetProperty<Entity> riders{
    "critters.riders", Audience::server, Storage::durable, {}, content::forbidden};
/// Of a group: one of its members. When that one leaves, the longest-standing takes over.
inline constexpr Property<std::optional<Entity>> leader{
    "critters.leader", Audience::public_, Storage::durable, {}, content::forbidden};

/// Riders on one carrier, those of its riders included.
inline constexpr std::size_t max_riders = 64;
/// Riders on top of one another.
inline constexpr std::size_t max_rider_depth = 4;
inline constexpr std::size_t max_group_size = 256;

inline constexpr Operation<Entity(std::string_view, Entity, std::optional<Cell>)> create{
    "critters.create", {{"proto", "map", "at"}, "Make a critter on a map"}};

inline constexpr Operation<Pose(Entity)> pose{
    "critters.pose",
    {{"critter"}, "A critter's cell, offset and facing at this moment", Callers::viewers}};

/// True if it is on its way or there. The old walk ends either way, unless it has the same goal
/// and so goes on. A request whose `resets` is out of date is ignored and answered with false.
inline constexpr Operation<bool(Actor, Cell, std::optional<Offset>, std::optional<std::int64_t>)>
    walk{"critters.walk",
         {{"critter", "to", "offset", "resets"}, "Walk to a cell", Callers::players}};

/// The old walk ends either way.
inline constexpr Operation<Outcome(Entity, std::vector<Cell>, std::optional<std::int32_t>)>
    approach{"critters.approach",
             {{"critter", "goals", "cut"}, "Walk to within `cut` steps of the nearest goal"}};

/// `cells` start with the critter's own and may lead through what is closed now, such as a door.
/// Refuses with `bad_walk` unless each adjoins the one before and none comes twice.
inline constexpr Operation<Outcome(Entity, std::vector<Cell>)> follow{
    "critters.follow", {{"critter", "cells"}, "Walk along a given path"}};

/// `at`, `offset` and `facing` are how the client stopped. True if the critter stands there now,
/// or will once it has walked the difference; false if it stopped where the server had it instead.
/// Without `at` it stops where it is. A rider is not stopped, and gives false.
inline constexpr Operation<bool(Actor, std::optional<Cell>, std::optional<Offset>,
                                std::optional<std::int32_t>)>
    stop{"critters.stop",
         {{"critter", "at", "offset", "facing"}, "End the walk", Callers::players}};

/// Completes the walk that ends on `at`, if little enough of it is left; the next walk starts
/// that much later. Otherwise false, and the walk goes on.
inline constexpr Operation<bool(Actor, Cell)> arrive{
    "critters.arrive", {{"critter", "at"}, "Report a predicted arrival", Callers::players}};

/// Refuses with `bad_facing`. A walker keeps it for the rest of its route.
inline constexpr Operation<void(Actor, std::int32_t)> face{
    "critters.face", {{"critter", "facing"}, "Turn to face a way", Callers::players}};

/// Refuses with `bad_speed`. A walk keeps its route; at 0 it ends.
inline constexpr Operation<void(Entity, double)> set_speed{
    "critters.set_speed", {{"critter", "speed"}, "Change the speed, also of a walk under way"}};

inline constexpr Operation<void(Entity)> resend{
    "critters.resend", {{"critter"}, "Make clients show a critter just as the server has it"}};

/// Ends the walk, as does any other `maps::place` or move to a new holder. Riders come along.
inline constexpr Operation<Cell(Entity, Entity, std::optional<Cell>)> transfer{
    "critters.transfer", {{"critter", "map", "at"}, "Teleport a critter"}};

/// Both must be on one map or in one group. The rider's walk ends and it moves to the carrier.
/// Refuses with `not_together`, `carries_itself` or `too_many_riders`.
inline constexpr Operation<void(Entity, Entity)> attach{
    "critters.attach", {{"critter", "carrier"}, "Make a critter travel with another"}};
inline constexpr Operation<void(Entity)> detach{
    "critters.detach", {{"critter"}, "Set an attached critter down where it is"}};

/// From wherever it is, another group included. Without `group` it leads a new one. Returns the
/// group. Refuses with `group_full`.
inline constexpr Operation<Entity(Entity, std::optional<Entity>)> travel{
    "critters.travel", {{"critter", "group"}, "Put a critter in a group on the global map"}};
/// Refuses with `not_in_group`.
inline constexpr Operation<void(Entity)> lead{
    "critters.lead", {{"critter"}, "Make a critter the leader of its group"}};
/// The leader lands on `at` and the others round it. The group ends.
inline constexpr Operation<void(Entity, Entity, std::optional<Cell>)> enter{
    "critters.enter", {{"group", "map", "at"}, "Put a whole group on a map"}};

/// The critter is on its map, with any values and items that its spawn gives it. If a subscriber
/// destroys it, `create` refuses with `destroyed`.
inline constexpr Hook<Entity, bool> init{"critters.init",
                                         {{"critter", "first_time"}, "A critter has come to life"}};
/// Once, on the intact critter: still in its place, with what it holds and its riders.
inline constexpr Hook<Entity> finish{"critters.finish",
                                     {{"critter"}, "A critter is being destroyed"}};

/// For each new route. A veto is no refusal to the caller, for the old walk must still end.
inline constexpr Check<void(Entity, Cell)> may_walk{
    "critters.may_walk", {{"critter", "to"}, "A critter is about to set off for a cell"}};
/// For each new route and change of speed.
inline constexpr Check<double(Entity, double)> pace{
    "critters.pace", {{"critter", "speed"}, "Adjusts the speed of one walk"}};
/// For `face`, and for the facing in a reported stop.
inline constexpr Check<std::int32_t(Entity, std::int32_t)> may_face{
    "critters.may_face", {{"critter", "facing"}, "A critter is about to turn"}};

inline constexpr Notice<Entity, bool> started{
    "critters.started", {{"critter", "was_walking"}, "A critter has set off on a new route"}};
/// For riders too.
inline constexpr Notice<Entity, Cell, Cell> stepped{
    "critters.stepped", {{"critter", "from", "to"}, "A critter has entered the next cell"}};
inline constexpr Notice<Entity, Ending> stopped{"critters.stopped",
                                                {{"critter", "why"}, "A walk has ended"}};
/// `from` is the map or group that it was in, which may be gone by now.
inline constexpr Notice<Entity, Entity> transferred{
    "critters.transferred",
    {{"critter", "from"}, "A critter was teleported, or changed its map or group"}};
/// `carrier` is absent when it was set down.
inline constexpr Notice<Entity, std::optional<Entity>> carried{
    "critters.carried", {{"critter", "carrier"}, "A critter was attached or detached"}};
inline constexpr Notice<Entity, Entity> joined{
    "critters.joined", {{"critter", "group"}, "A critter has joined a group on the global map"}};
/// A hook, so that it is also raised for a member that is being destroyed.
inline constexpr Hook<Entity, Entity> leaving{
    "critters.leaving", {{"critter", "group"}, "A critter is about to leave its group"}};

}  // namespace strake::critters
