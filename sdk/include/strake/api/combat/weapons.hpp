// Weapons, armour, hit zones and projectiles.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include <strake/api/combat/vitals.hpp>
#include <strake/cell.hpp>

namespace strake::combat {

// Keys of an item, or of a critter for its natural weapon.

/// What has none is no weapon.
inline constexpr Property<std::int64_t> damage = amount_key("combat.damage", Audience::owner);
/// A hit does up to this much more or less.
inline constexpr Property<std::int64_t> spread = amount_key("combat.spread", Audience::owner);
inline constexpr Property<std::int64_t> range =
    key<std::int64_t>("combat.range", Audience::owner, 1, {1, 64});
inline constexpr Property<std::int64_t> cooldown =
    time_key("combat.cooldown", 1000, 1, Audience::owner);
inline constexpr Property<std::int64_t> stamina_cost =
    amount_key("combat.stamina_cost", Audience::owner);
/// The chance of a hit, before `evasion` and `aim_penalty` are taken off.
inline constexpr Property<std::int64_t> accuracy =
    key<std::int64_t>("combat.accuracy", Audience::owner, 100, {0, 1000});
/// Cells a second. With 0 it is a melee weapon.
inline constexpr Property<double> projectile_speed =
    key("combat.projectile_speed", Audience::owner, 0.0, {0, 1000});
/// Each attack uses up one of these, as `items::spend` does. It may be the weapon's own prototype.
inline constexpr Property<std::optional<content::Reference>> ammo{"combat.ammo", Audience::owner,
                                                                  Storage::durable};
/// Of an item: one of its stack is the projectile, and lands.
inline constexpr Property<bool> thrown = key("combat.thrown", Audience::owner, false);
/// Where it would kill, it leaves 1 health and knocks out.
inline constexpr Property<bool> stuns = key("combat.stuns", Audience::owner, false);
/// Buffs for whoever loses health to it.
inline constexpr Property<std::vector<content::Reference>> inflicts{
    "combat.inflicts", Audience::owner, Storage::durable, {}, {}, {0, max_buffs}};

/// The game time from which a critter may attack again.
inline constexpr Property<Millis> ready_at{
    "combat.ready_at", Audience::owner, Storage::lazy, {}, content::forbidden};

// Defence.

/// Taken off each hit. A critter's and a buff's count everywhere. An item's counts in a slot of the
/// zone that is hit, or on a critter without zones in any slot but `hand`.
inline constexpr Property<std::int64_t> armour =
    key<std::int64_t>("combat.armour", Audience::owner, 0, {-max_amount, max_amount});
/// Of a critter, while it is conscious.
inline constexpr Property<std::int64_t> evasion =
    key<std::int64_t>("combat.evasion", Audience::owner, 0, {0, 1000});
/// Of a critter.
inline constexpr Property<std::vector<content::Reference>> zones{
    "combat.zones", Audience::public_, Storage::durable, {}, {}, {0, 32}};

/// Its prototypes have the three keys below, and `damage_bonus`.
inline constexpr EntityType zone_type{"combat.zone"};
/// Its part of the hits that are aimed at no zone.
inline constexpr Property<std::int64_t> share =
    key<std::int64_t>("combat.share", Audience::server, 1, {0, 1000});
inline constexpr Property<std::int64_t> aim_penalty =
    key<std::int64_t>("combat.aim_penalty", Audience::server, 0, {0, 1000});
inline constexpr Property<std::vector<std::string>> covered_by{
    .name = "combat.covered_by", .storage = Storage::durable, .bounds = {0, 32}};

// Projectiles.

/// It stands on its map and is seen like anything else. A thrown item is inside it.
inline constexpr EntityType projectile_type{"combat.projectile"};

/// What a client needs to draw a projectile between the cells.
struct Flight {
    /// The prototype of the thrown item, or else of the ammunition, or else of the weapon.
    std::string look;
    Cell from;
    /// Where it comes down if it meets nothing.
    Cell to;
    Millis start{0};
    Millis end{0};
    static constexpr auto fields = std::tuple{
        Field{"look", &Flight::look}, Field{"from", &Flight::from}, Field{"to", &Flight::to},
        Field{"start", &Flight::start}, Field{"end", &Flight::end}};
};
inline constexpr Property<Flight> flight{
    "combat.flight", Audience::public_, Storage::durable, {}, content::forbidden};

}  // namespace strake::combat
