// What NPCs do by themselves: stroll, notice others, chase, fight, flee and follow.
// docs/gameplay.md has the rules.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include <strake/api/ai/keys.hpp>
#include <strake/api/critters/standing.hpp>

namespace strake::ai {

inline constexpr Interface api{"ai", 1};

/// What onlookers can tell of an NPC's mind.
enum class Stance : std::uint8_t { idle, alert, attack, tired };
constexpr std::array<std::string_view, 4> names_of(Stance /*tag*/) {
    return {"idle", "alert", "attack", "tired"};
}

/// What it is doing. The first four are `idle`; `watching`, `searching` and `fleeing` are `alert`;
/// `fighting`, `hiding` and `sidestepping` are `attack`; `resting` is `tired`.
enum class Activity : std::uint8_t {
    none,
    following,
    travelling,
    returning,
    watching,
    searching,
    fleeing,
    fighting,
    hiding,
    sidestepping,
    resting
};
constexpr std::array<std::string_view, 11> names_of(Activity /*tag*/) {
    return {"none",    "following", "travelling", "returning",    "watching", "searching",
            "fleeing", "fighting",  "hiding",     "sidestepping", "resting"};
}

/// Why it has a target.
enum class Cause : std::uint8_t { seen, hurt, called, ordered };
constexpr std::array<std::string_view, 4> names_of(Cause /*tag*/) {
    return {"seen", "hurt", "called", "ordered"};
}

/// Why it has one no more.
enum class Loss : std::uint8_t {
    gone,
    down,
    unseen,
    leash,
    outrun,
    peace,
    ordered,
    unable,
    distracted
};
constexpr std::array<std::string_view, 9> names_of(Loss /*tag*/) {
    return {"gone",  "down",    "unseen", "leash",     "outrun",
            "peace", "ordered", "unable", "distracted"};
}

inline constexpr Property<Stance> stance{"ai.stance", Audience::public_, Storage::lazy,
                                         Stance::idle, content::forbidden};
/// Whom it keeps near. Change it with `follow`.
inline constexpr Property<std::optional<Entity>> leader{
    "ai.leader", Audience::server, Storage::durable, {}, content::forbidden};

/// Attitudes run from `-max_attitude`, hostile, to `max_attitude`.
inline constexpr std::int32_t max_attitude = 100;
/// From here up, the other is a friend. `enemy_at` is the other threshold.
inline constexpr std::int32_t friend_at = 50;

/// `attitude` starts from the critter's own keys, and the result is clamped. It is raised for those
/// near an NPC that looks about, so keep it cheap. A failure leaves the attitude as it started.
inline constexpr Check<std::int32_t(Entity, Entity, std::int32_t)> regarding{
    "ai.regarding",
    {{"critter", "other", "attitude"}, "What a critter thinks of another, from -100 to 100"}};
/// Before it chases or flees. A veto of an order is a refusal to the caller.
inline constexpr Check<void(Entity, Entity, Cause)> may_target{
    "ai.may_target", {{"critter", "target", "cause"}, "An NPC is about to chase or flee another"}};

inline constexpr Notice<Entity, Entity, Cause> targeted{
    "ai.targeted", {{"critter", "target", "cause"}, "An NPC has begun to chase or flee another"}};
/// The target is an id, for it may have been destroyed.
inline constexpr Notice<Entity, Id, Loss> lost{
    "ai.lost", {{"critter", "target", "why"}, "An NPC has let go of its target"}};
inline constexpr Notice<Entity, Stance> stance_changed{
    "ai.stance_changed", {{"critter", "was"}, "An NPC's stance has changed"}};
inline constexpr Notice<Entity, bool> arrived{
    "ai.arrived", {{"critter", "reached"}, "The journey of `ai.go` has ended, there or short"}};

// Orders suit a critter of any behaviour, and on a sleeping map they wait for it to wake. They
// refuse with `unable` or `not_on_map`, and those that name another with `bad_target` unless that
// is another critter on the same map.

/// Until further orders, also through warps. Without `leader` it stops, and is at home where it is.
inline constexpr Operation<void(Entity, std::optional<Entity>)> follow{
    "ai.follow", {{"critter", "leader"}, "Make an NPC keep near another, or stop doing so"}};
/// Whatever its attitude and its leash. It is told where the target is now.
inline constexpr Operation<void(Entity, Entity)> attack{
    "ai.attack", {{"critter", "target"}, "Make an NPC attack another"}};
inline constexpr Operation<void(Entity, Entity)> flee{
    "ai.flee", {{"critter", "from"}, "Make an NPC run from another"}};
/// It leaves its leader and its target, and goes on after any fight on the way. Refuses with
/// `bad_cell` outside the map.
inline constexpr Operation<void(Entity, Cell)> go{
    "ai.go", {{"critter", "to"}, "Send an NPC to a cell, which becomes its home"}};
/// For `time`, by default its `rest_time`, it then looks for no enemy and answers no call. Refuses
/// with `out_of_range` unless that is from 0 to a day.
inline constexpr Operation<void(Entity, std::optional<Millis>)> calm{
    "ai.calm", {{"critter", "time"}, "Make an NPC let go of its target"}};
/// It fights or flees as its behaviour says, and calls for help.
inline constexpr Operation<void(Entity, Entity)> provoke{
    "ai.provoke", {{"critter", "by"}, "Make a critter react as if another had hurt it"}};

inline constexpr Operation<std::int32_t(Entity, Entity)> attitude{
    "ai.attitude",
    {{"critter", "other"}, "What a critter thinks of another, from -100 to 100", Callers::viewers}};
inline constexpr Operation<bool(Entity, Entity)> perceives{
    "ai.perceives", {{"critter", "other"}, "Whether an NPC can see another now", Callers::viewers}};

struct Explanation {
    /// The rest in a sentence.
    std::string why;
    Behaviour behaviour = Behaviour::none;
    Stance stance = Stance::idle;
    Activity activity = Activity::none;
    std::optional<Id> target{};
    std::optional<Cause> cause{};
    std::optional<Cell> last_known{};
    /// Why it let go of its last target.
    std::optional<Loss> lost{};
    std::optional<Id> leader{};
    std::optional<Cell> home{};
    std::optional<Cell> destination{};
    static constexpr auto fields = std::tuple{Field{"why", &Explanation::why},
                                              Field{"behaviour", &Explanation::behaviour},
                                              Field{"stance", &Explanation::stance},
                                              Field{"activity", &Explanation::activity},
                                              Field{"target", &Explanation::target},
                                              Field{"cause", &Explanation::cause},
                                              Field{"last_known", &Explanation::last_known},
                                              Field{"lost", &Explanation::lost},
                                              Field{"leader", &Explanation::leader},
                                              Field{"home", &Explanation::home},
                                              Field{"destination", &Explanation::destination}};
};
inline constexpr Operation<Explanation(Entity)> explain{
    "ai.explain", {{"critter"}, "What an NPC is doing, and why", Callers::viewers}};

}  // namespace strake::ai
