// What NPCs remember of others, and the attitude that comes of it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <strake/api/content.hpp>

namespace strake::worldsim {

/// A kind of memory.
inline constexpr EntityType memory_type{"worldsim.memory"};
/// What a fresh one adds to the attitude.
inline constexpr Property<std::int64_t> weight{.name = "worldsim.weight", .bounds = {-200, 200}};
/// Milliseconds in which it fades evenly to nothing. 0 is never.
inline constexpr Property<std::int64_t> fades{
    .name = "worldsim.fades", .fallback = 600'000, .bounds = {0, 1e12}};
/// A repeat adds to what is left of it, up to this many times its weight, and starts the fading
/// anew.
inline constexpr Property<std::int64_t> stacks{
    .name = "worldsim.stacks", .fallback = 1, .bounds = {1, 100}};

inline constexpr std::int64_t max_memories = 64;
/// Of a critter: how many memories it keeps. The faintest goes first.
inline constexpr Property<std::int64_t> capacity{
    "worldsim.capacity", Audience::server, Storage::durable, 16, {}, {0, max_memories}};
/// Of a critter: the kind of memory that it gets of one whom it sees take what it owns, of one who
/// attacks it, and of one whom it sees attack a member of its faction.
inline constexpr Property<std::optional<content::Reference>> on_theft{
    "worldsim.on_theft", Audience::server, Storage::durable};
inline constexpr Property<std::optional<content::Reference>> on_attack{
    "worldsim.on_attack", Audience::server, Storage::durable};
inline constexpr Property<std::optional<content::Reference>> on_ally_attacked{
    "worldsim.on_ally_attacked", Audience::server, Storage::durable};

/// Of an item: a critter prototype or a faction, whose critters own it and all that is in it.
inline constexpr Property<std::string> owner{
    "worldsim.owner", Audience::public_, Storage::durable, {}, {}, {0, 200}};

/// From -100 to 100: the relation of their factions, plus what `critter` remembers of `other`.
inline constexpr Operation<std::int64_t(Entity, Entity)> attitude{
    "worldsim.attitude", {{"critter", "other"}, "How a critter regards another", Callers::viewers}};
/// Refuses with `unseen`.
inline constexpr Operation<std::int64_t(Actor, Entity)> standing{
    "worldsim.standing",
    {{"actor", "critter"}, "How a critter that you see regards you", Callers::players}};

/// False if it was vetoed, or is fainter than all that a full mind holds. Refuses with
/// `unknown_prototype`.
inline constexpr Operation<bool(Entity, Entity, std::string_view)> remember{
    "worldsim.remember", {{"critter", "about", "kind"}, "Give a critter a memory of another"}};
/// Returns how many it forgot.
inline constexpr Operation<std::int64_t(Entity, std::optional<Entity>,
                                        std::optional<std::string_view>)>
    forget{"worldsim.forget",
           {{"critter", "about", "kind"}, "Take some or all of a critter's memories"}};

struct Recollection {
    std::string kind;
    Entity about{0};
    Millis age{0};
    /// What it adds to the attitude now.
    std::int64_t weight = 0;
    static constexpr auto fields =
        std::tuple{Field{"kind", &Recollection::kind}, Field{"about", &Recollection::about},
                   Field{"age", &Recollection::age}, Field{"weight", &Recollection::weight}};
};
inline constexpr Operation<std::vector<Recollection>(Entity)> recall{
    "worldsim.recall", {{"critter"}, "A critter's memories that have not faded", Callers::viewers}};

/// What follows a player's `items.pick_up` of something that has an `owner`. Returns the owners who
/// saw it.
inline constexpr Operation<std::vector<Entity>(Entity, std::string_view)> report_theft{
    "worldsim.report_theft",
    {{"thief", "owner"}, "Have the owners who see a critter take it for a thief"}};

inline constexpr Check<std::int64_t(Entity, Entity, std::int64_t)> regarding{
    "worldsim.regarding",
    {{"critter", "other", "attitude"}, "Adjusts how a critter regards another"}};
inline constexpr Check<void(Entity, Entity, std::string_view)> may_remember{
    "worldsim.may_remember", {{"critter", "about", "kind"}, "Whether a critter gets a memory"}};
inline constexpr Notice<Entity, Entity, std::string_view> remembered{
    "worldsim.remembered", {{"critter", "about", "kind"}, "A critter has a new or renewed memory"}};
inline constexpr Notice<Entity, Entity> theft_seen{
    "worldsim.theft_seen", {{"critter", "thief"}, "A critter has seen another take what it owns"}};

}  // namespace strake::worldsim
