// Health, stamina and food, and the buffs and consumables that bear on them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <strake/api/combat/keys.hpp>
#include <strake/api/content.hpp>

namespace strake::combat {

/// A level that changes steadily. It is written only when it jumps or its rate changes, and server
/// and client work out the rest from the game clock.
struct Meter {
    double value = 0;
    Millis at{0};
    /// A second.
    double rate = 0;
    bool operator==(const Meter&) const = default;
    static constexpr auto fields = std::tuple{Field{"value", &Meter::value},
                                              Field{"at", &Meter::at}, Field{"rate", &Meter::rate}};
};

/// From 0 to `most`. An absent meter is full.
inline double level_of(const std::optional<Meter>& meter, std::int64_t most, Millis now) {
    const auto full = static_cast<double>(std::max<std::int64_t>(most, 0));
    if (!meter) return full;
    const auto passed = static_cast<double>(std::max(now - meter->at, Millis{0}).count());
    return std::clamp(meter->value + (meter->rate * passed / 1000), 0.0, full);
}

// Keys of a critter. With a maximum of 0 it cannot be hurt, never tires, or never hungers.

inline constexpr Property<std::int64_t> max_health =
    amount_key("combat.max_health", Audience::public_);
inline constexpr Property<std::int64_t> max_stamina =
    amount_key("combat.max_stamina", Audience::owner);
inline constexpr Property<std::int64_t> max_food = amount_key("combat.max_food", Audience::owner);
/// Health and stamina a second. A buff's are added to its bearer's; a sum below 0 counts as 0.
inline constexpr Property<double> regeneration =
    key("combat.regeneration", Audience::server, 0.0, {-max_amount, max_amount});
inline constexpr Property<double> recovery =
    key("combat.recovery", Audience::server, 0.0, {-max_amount, max_amount});
/// Food a second.
inline constexpr Property<double> hunger =
    key("combat.hunger", Audience::server, 0.0, {0, max_amount});
/// Without food it regenerates no health, and loses this much every `period`.
inline constexpr Property<std::int64_t> starvation = amount_key("combat.starvation");
/// Of a critter or a buff.
inline constexpr Property<std::int64_t> period = time_key("combat.period", 1000, 100);

inline constexpr Property<std::optional<Meter>> health{
    "combat.health", Audience::public_, Storage::durable, {}, content::forbidden};
inline constexpr Property<std::optional<Meter>> stamina{
    "combat.stamina", Audience::owner, Storage::lazy, {}, content::forbidden};
inline constexpr Property<std::optional<Meter>> food{
    "combat.food", Audience::owner, Storage::durable, {}, content::forbidden};

/// In whole points, for an Entity or a client's copy of one.
template <class Source>
std::int64_t health_of(const Source& critter, Millis now) {
    return static_cast<std::int64_t>(level_of(critter.get(health), critter.get(max_health), now));
}

// Buffs. A buff's prototype may also have `armour`, `regeneration`, `recovery` and `period`.

inline constexpr EntityType buff_type{"combat.buff"};

inline constexpr Property<std::int64_t> duration = time_key("combat.duration", 10'000);
/// Each further dose adds a stack up to this many, and starts the duration anew. Every effect
/// counts once for each stack, and those of different buffs add up.
inline constexpr Property<std::int64_t> max_stacks =
    key<std::int64_t>("combat.max_stacks", Audience::server, 1, {1, 100});
/// Percent more or less of the damage that its bearer deals. Of a zone: that a hit there does.
inline constexpr Property<std::int64_t> damage_bonus =
    key<std::int64_t>("combat.damage_bonus", Audience::server, 0, {-100, 10'000});
inline constexpr Property<std::int64_t> speed_bonus =
    key<std::int64_t>("combat.speed_bonus", Audience::server, 0, {-100, 1000});
/// Health lost every `period`, whatever the armour.
inline constexpr Property<std::int64_t> periodic_damage = amount_key("combat.periodic_damage");

struct Buff {
    std::int64_t stacks = 1;
    Millis until{0};
    /// When it next hurts, if it does.
    Millis next{0};
    static constexpr auto fields = std::tuple{
        Field{"stacks", &Buff::stacks}, Field{"until", &Buff::until}, Field{"next", &Buff::next}};
};
/// Of a critter, by prototype.
inline constexpr MapProperty<std::string, Buff> buffs{
    "combat.buffs", Audience::owner, Storage::durable, {}, content::forbidden};
inline constexpr std::size_t max_buffs = 32;

/// `source` counts as the attacker for what it hurts. Refuses with `unknown_prototype`,
/// `already_dead` or `too_many_buffs`.
inline constexpr Operation<void(Entity, std::string_view, std::optional<Entity>)> add_buff{
    "combat.add_buff", {{"critter", "buff", "source"}, "Give a critter a dose of a buff"}};
/// False if it had none.
inline constexpr Operation<bool(Entity, std::string_view)> remove_buff{
    "combat.remove_buff", {{"critter", "buff"}, "End a buff, with all its stacks"}};
inline constexpr Check<void(Entity, std::string_view)> may_buff{
    "combat.may_buff", {{"critter", "buff"}, "Whether a critter may get a buff"}};
/// `stacks` is 0 when it has ended.
inline constexpr Notice<Entity, std::string_view, std::int64_t> buff_changed{
    "combat.buff_changed", {{"critter", "buff", "stacks"}, "A buff was given or has ended"}};

// Keys of an item. With any of them it can be consumed.

inline constexpr Property<std::int64_t> feeds = amount_key("combat.feeds", Audience::public_);
inline constexpr Property<std::int64_t> heals = amount_key("combat.heals", Audience::public_);
inline constexpr Property<std::int64_t> refreshes =
    amount_key("combat.refreshes", Audience::public_);
inline constexpr Property<std::vector<content::Reference>> grants{
    "combat.grants", Audience::public_, Storage::durable, {}, {}, {0, max_buffs}};
inline constexpr Property<std::vector<content::Reference>> cures{
    "combat.cures", Audience::public_, Storage::durable, {}, {}, {0, max_buffs}};

/// One of a stack that the actor holds directly. Refuses with `unable`, `not_yours`,
/// `not_consumable`, `fixed` or `not_empty`.
inline constexpr Operation<void(Actor, Entity)> consume{
    "combat.consume", {{"actor", "item"}, "Eat or drink something", Callers::players}};
inline constexpr Check<void(Entity, Entity)> may_consume{
    "combat.may_consume", {{"actor", "item"}, "Whether a critter may eat or drink something"}};
inline constexpr Notice<Entity, std::string_view> consumed{
    "combat.consumed", {{"critter", "proto"}, "A critter has eaten or drunk something"}};
inline constexpr Notice<Entity> starving{"combat.starving",
                                         {{"critter"}, "A critter's food has run out"}};

/// Below 0 these take away. They return the change, which stops at 0 and at the maximum, and refuse
/// with `out_of_range` or `already_dead`.
inline constexpr Operation<std::int64_t(Entity, std::int64_t)> add_stamina{
    "combat.add_stamina", {{"critter", "amount"}, "Give a critter stamina, or take some"}};
inline constexpr Operation<std::int64_t(Entity, std::int64_t)> add_food{
    "combat.add_food", {{"critter", "amount"}, "Give a critter food, or take some"}};

/// Call it after writing one of a critter's maxima or rates. A reload of content needs none.
inline constexpr Operation<void(Entity)> review{
    "combat.review", {{"critter"}, "Make a critter's meters follow its keys as they are now"}};

struct Status {
    std::int64_t health = 0;
    std::int64_t max_health = 0;
    std::int64_t stamina = 0;
    std::int64_t max_stamina = 0;
    std::int64_t food = 0;
    std::int64_t max_food = 0;
    std::map<std::string, Buff> buffs{};
    static constexpr auto fields =
        std::tuple{Field{"health", &Status::health},   Field{"max_health", &Status::max_health},
                   Field{"stamina", &Status::stamina}, Field{"max_stamina", &Status::max_stamina},
                   Field{"food", &Status::food},       Field{"max_food", &Status::max_food},
                   Field{"buffs", &Status::buffs}};
};
inline constexpr Operation<Status(Entity)> status{
    "combat.status",
    {{"critter"}, "A critter's health, stamina, food and buffs now", Callers::viewers}};

}  // namespace strake::combat
