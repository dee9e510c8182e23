// Items: stacks, and the holders between which they move.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <strake/api/content.hpp>
#include <strake/entity.hpp>

namespace strake::items {

inline constexpr Interface api{"items", 1};

inline constexpr EntityType type{"item"};

/// Change it only through the operations, which conserve it.
inline constexpr Property<std::int64_t> stack{"items.stack", Audience::public_, Storage::durable, 1,
                                              content::forbidden};
/// Stacks merge if they have the same prototype and values, and they hold nothing.
inline constexpr Property<bool> stackable{"items.stackable", Audience::public_, Storage::durable};

/// Of any holder: its slots, each for one item or stack, and who may see what is in it.
inline constexpr MapProperty<std::string, Audience> slots{"items.slots", Audience::owner,
                                                          Storage::durable};

/// Whether it is in a public slot, so that all who see its holder see it.
inline bool is_shown(Entity item) {
    const std::string_view slot = item.slot().view();
    const std::optional<Entity> holder = slot.empty() ? std::nullopt : item.holder();
    return holder && holder->get(slots, std::string{slot}) == Audience::public_;
}

/// Returns the stack that now holds them. Here and in `move`, a map as the holder means a free
/// cell of it.
inline constexpr Operation<Entity(std::string_view, Entity, std::optional<std::int64_t>)> create{
    "items.create", {{"proto", "holder", "count"}, "Make items in a holder"}};

/// Without `count`, the whole stack. Returns the stack that now holds them.
inline constexpr Operation<Entity(Entity, Entity, std::optional<std::int64_t>)> move{
    "items.move", {{"item", "holder", "count"}, "Move items to another holder"}};

/// Counts what it holds directly.
inline constexpr Operation<std::int64_t(Entity, std::string_view)> count{
    "items.count", {{"holder", "proto"}, "How many of an item a holder has"}};

/// Refuses with `not_enough` or `same_holder`.
inline constexpr Operation<void(Entity, Entity, std::string_view, std::int64_t)> give{
    "items.give", {{"from", "to", "proto", "count"}, "Move items by prototype"}};

/// Refuses with `too_far` unless it lies on the actor's cell or next to it. Here and in `drop`, any
/// id that the actor neither sees, carries nor stands next to is refused alike, with `unseen`.
inline constexpr Operation<Entity(Actor, Entity)> pick_up{
    "items.pick_up", {{"actor", "item"}, "Take an item from the ground", Callers::players}};

/// Onto the actor's cell. Refuses with `not_yours` unless it carries the item, in a bag or not.
inline constexpr Operation<Entity(Actor, Entity, std::optional<std::int64_t>)> drop{
    "items.drop", {{"actor", "item", "count"}, "Put items on the ground", Callers::players}};

}  // namespace strake::items
