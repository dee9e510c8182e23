// Combat: attacks, hurts, death and respawn. Weapons' keys are in combat/weapons.hpp, and health,
// stamina, food and buffs in combat/vitals.hpp.
//
// A check named `may_` takes what its operation takes. Every other event names first the critter
// to whom it happens. A fault in a check that adjusts a value leaves that value as it was.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <strake/api/combat/vitals.hpp>
#include <strake/api/combat/weapons.hpp>
#include <strake/api/items/yields.hpp>
#include <strake/api/maps/instances.hpp>

namespace strake::combat {

inline constexpr Interface api{"combat", 1};

// Who may hurt whom. These are keys of a map.

/// No attack is possible there, and neither hunger nor a buff hurts.
inline constexpr Property<bool> safe = key("combat.safe", Audience::public_, false);
/// Players' characters may hurt each other.
inline constexpr Property<bool> pvp = key("combat.pvp", Audience::public_, false);
/// Critters of one `critters.faction` may hurt each other.
inline constexpr Property<bool> friendly_fire =
    key("combat.friendly_fire", Audience::public_, false);

// Attacking.

enum class Outcome : std::uint8_t { hit, missed, launched };
constexpr std::array<std::string_view, 3> names_of(Outcome /*tag*/) {
    return {"hit", "missed", "launched"};
}

/// With the weapon in the slot `hand`, or else the critter's own. The first refusal that applies is
/// given: `unable`, `unseen`, `bad_target`, `invulnerable`, `already_dead`, `safe_map`, `no_pvp`,
/// `same_faction`, a veto of `may_attack`, `no_weapon`, `no_ammo`, `too_far`, `no_line`,
/// `too_soon`, `too_tired`, `too_many_projectiles`, `unknown_zone`. A refused attack costs nothing,
/// and any other cancels the actor's timed action.
inline constexpr Operation<Outcome(Actor, Entity, std::optional<std::string_view>)> attack{
    "combat.attack",
    {{"actor", "target", "zone"}, "Strike, shoot or throw at a critter", Callers::players}};

struct Prospect {
    /// The code with which `attack` would refuse; absent if it would not.
    std::optional<std::string> refusal{};
    /// Absent for the critter's natural weapon.
    std::optional<Entity> weapon{};
    /// 0 if it has no weapon at all.
    std::int64_t range = 0;
    /// Whether it launches a projectile.
    bool ranged = false;
    /// Until the cooldown is over and there is stamina enough, as far as waiting brings that.
    Millis ready_in{0};
    /// Shots or throws left; absent if the weapon needs nothing.
    std::optional<std::int64_t> ammo{};
    /// Of a ranged attack that has its line: the critters that stand between, nearest first.
    std::vector<Entity> in_line{};
    static constexpr auto fields =
        std::tuple{Field{"refusal", &Prospect::refusal},   Field{"weapon", &Prospect::weapon},
                   Field{"range", &Prospect::range},       Field{"ranged", &Prospect::ranged},
                   Field{"ready_in", &Prospect::ready_in}, Field{"ammo", &Prospect::ammo},
                   Field{"in_line", &Prospect::in_line}};
};

/// Changes nothing. All but `in_line` is filled in whatever the refusal.
inline constexpr Operation<Prospect(Entity, Entity)> assess{
    "combat.assess",
    {{"actor", "target"}, "Whether an attack is possible now, or why not", Callers::viewers}};
/// `assess`, but `in_line` has only what the actor notices.
inline constexpr Operation<Prospect(Actor, Entity)> aim{
    "combat.aim", {{"actor", "target"}, "Whether you could attack now", Callers::players}};

/// Also asked by `assess`, and for each critter in a projectile's way, which a veto lets it pass.
inline constexpr Check<void(Entity, Entity)> may_attack{
    "combat.may_attack", {{"actor", "target"}, "Whether one critter may attack another"}};
/// Here and below, `attacker` is absent if there is none or it has left the world. `zone` is the
/// one aimed at. A veto is a miss.
inline constexpr Check<std::int64_t(Entity, std::optional<Entity>, std::optional<std::string_view>,
                                    std::int64_t)>
    aiming{"combat.aiming",
           {{"victim", "attacker", "zone", "chance"}, "Adjusts the chance of a hit, in percent"}};

/// Whether or not it will hit.
inline constexpr Notice<Entity, Entity> attacked{
    "combat.attacked", {{"victim", "attacker"}, "A critter was struck, shot or thrown at"}};
inline constexpr Notice<Entity, std::optional<Entity>> missed{
    "combat.missed", {{"victim", "attacker"}, "A blow or a projectile has missed a critter"}};

// Hurting.

struct Harm {
    std::optional<Entity> attacker{};
    /// The prototype of the weapon, the critter that was its own weapon, or the buff; `starving`;
    /// or what `hurt` was given.
    std::string cause{};
    std::optional<std::string> zone{};
    static constexpr auto fields =
        std::tuple{Field{"attacker", &Harm::attacker}, Field{"cause", &Harm::cause},
                   Field{"zone", &Harm::zone}};
};

/// Heeds neither armour nor the map's keys. Returns the health lost. Refuses with `out_of_range`,
/// `invulnerable` or `already_dead`.
inline constexpr Operation<std::int64_t(Entity, std::int64_t, std::optional<Entity>,
                                        std::optional<std::string_view>)>
    hurt{"combat.hurt", {{"critter", "amount", "attacker", "cause"}, "Take health from a critter"}};
/// Without `amount`, to the full. Returns the health gained. Refuses as `hurt` does.
inline constexpr Operation<std::int64_t(Entity, std::optional<std::int64_t>)> heal{
    "combat.heal", {{"critter", "amount"}, "Give a living critter health"}};

/// For every hurt, after zone and armour. A veto counts as 0.
inline constexpr Check<std::int64_t(Entity, Harm, std::int64_t)> damaging{
    "combat.damaging", {{"victim", "harm", "damage"}, "Adjusts the damage of a hurt"}};
/// `damage` is the health lost, and 0 for a hit that armour stopped. It comes before `killed`.
inline constexpr Notice<Entity, std::optional<Entity>, std::int64_t, Harm> damaged{
    "combat.damaged", {{"victim", "attacker", "damage", "harm"}, "A critter was hurt"}};

// Knock-out, death and respawn. These are keys of a critter.

/// A hurt that leaves it alive with no more health than this knocks it out.
inline constexpr Property<std::int64_t> knock_out_at = amount_key("combat.knock_out_at");
inline constexpr Property<std::int64_t> knock_out_time = time_key("combat.knock_out_time", 10'000);
/// How long a dead NPC lies there, and how long `remains` do.
inline constexpr Property<std::int64_t> corpse_time = time_key("combat.corpse_time", 60'000);
/// From its death. With 0 an NPC never returns, and a player after `default_player_respawn`.
inline constexpr Property<std::int64_t> respawn_time = time_key("combat.respawn_time", 0, 0);
inline constexpr Millis default_player_respawn{10'000};

struct RespawnPoint {
    /// As `maps.find` takes it.
    content::Reference map;
    std::optional<Cell> at;
    static constexpr auto fields =
        std::tuple{Field{"map", &RespawnPoint::map}, Field{"at", &RespawnPoint::at}};
};
/// If absent, it returns to its `home`.
inline constexpr Property<std::optional<RespawnPoint>> respawn_point{
    "combat.respawn_point", Audience::server, Storage::durable};
/// Where it first stood, unless `set_home` has changed that.
inline constexpr Property<std::optional<maps::Place>> home{
    "combat.home", Audience::server, Storage::durable, {}, content::forbidden};
/// The game time at which it is due to wake or respawn.
inline constexpr Property<std::optional<Millis>> back_at{
    "combat.back_at", Audience::owner, Storage::durable, {}, content::forbidden};

/// Each entry is drawn by itself.
inline constexpr Property<std::vector<items::Yield>> loot{
    .name = "combat.loot", .storage = Storage::durable, .bounds = {0, 64}};
/// Otherwise it drops all that it carries, but for what is `items.fixed`.
inline constexpr Property<bool> keeps_items = key("combat.keeps_items", Audience::server, false);
/// A fixed container that takes the loot, and into which players can put nothing. What is left
/// goes with an NPC's, and falls out of a player's. If absent, the loot lies on the ground.
inline constexpr Property<std::optional<content::Reference>> remains{
    "combat.remains", Audience::server, Storage::durable};

struct Drop {
    std::string proto;
    std::int64_t count = 1;
    static constexpr auto fields =
        std::tuple{Field{"proto", &Drop::proto}, Field{"count", &Drop::count}};
};
/// A veto leaves nothing from the table.
inline constexpr Check<std::vector<Drop>(Entity, std::optional<Entity>, std::vector<Drop>)> looting{
    "combat.looting", {{"victim", "killer", "drops"}, "Adjusts what a loot table has given"}};
/// A veto puts the respawn off by `respawn_retry`.
inline constexpr Check<maps::Place(Entity, maps::Place)> respawning{
    "combat.respawning", {{"critter", "place"}, "Whether and where a dead critter returns"}};
inline constexpr Millis respawn_retry{5000};

/// These two are also raised when something else calls `critters.set_condition`.
inline constexpr Notice<Entity, std::optional<Entity>> knocked_out{
    "combat.knocked_out", {{"victim", "attacker"}, "A critter was knocked out"}};
inline constexpr Notice<Entity, std::optional<Entity>> killed{
    "combat.killed", {{"victim", "killer"}, "A critter has died, and its loot has dropped"}};
/// It is the same entity as before.
inline constexpr Notice<Entity> respawned{"combat.respawned",
                                          {{"critter"}, "A dead critter has returned"}};

inline constexpr Operation<void(Entity, Entity, std::optional<Cell>)> set_home{
    "combat.set_home", {{"critter", "map", "at"}, "Choose where a critter respawns"}};
/// Refuses with `not_dead`, or with a veto of `respawning`.
inline constexpr Operation<void(Entity)> respawn{"combat.respawn",
                                                 {{"critter"}, "Bring a dead critter back now"}};
/// Whatever its condition: alive where it is, with full meters and no buffs.
inline constexpr Operation<void(Entity)> restore{"combat.restore",
                                                 {{"critter"}, "Make a critter as good as new"}};

}  // namespace strake::combat
