// Items: stacks, and the holders between which they move. Their events are in items/events.hpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <strake/api/content.hpp>
#include <strake/cell.hpp>
#include <strake/entity.hpp>

namespace strake::items {

inline constexpr Interface api{"items", 1};

/// Make items only with the operations here. `Entity::move_to` and `destroy` are safe: they keep
/// the rules of nesting and raise the events, but they merge nothing and ask no `may_move` check.
inline constexpr EntityType type{"item"};

/// Change it only through the operations, which conserve it.
inline constexpr Property<std::int64_t> stack{"items.stack", Audience::public_, Storage::durable, 1,
                                              content::forbidden};
/// Stacks merge if they have the same prototype and values, and they hold no items.
inline constexpr Property<bool> stackable{"items.stackable", Audience::public_, Storage::durable};
/// Players may put items in and take them out. Game code may use any item but a stack as a holder.
inline constexpr Property<bool> container{"items.container", Audience::public_, Storage::durable};
/// Players cannot move it, as with a door, a chest or a cursed ring.
inline constexpr Property<bool> fixed{"items.fixed", Audience::public_, Storage::durable};
/// The slots that it may go into; any if unset.
inline constexpr Property<std::optional<std::vector<std::string>>> fits{
    "items.fits", Audience::owner, Storage::durable};

/// Of any holder: its slots, each for one item or stack, and who may see what is in it.
inline constexpr MapProperty<std::string, Audience> slots{"items.slots", Audience::owner,
                                                          Storage::durable};

/// Whether it is in a public slot, so that all who see its holder see it.
inline bool is_shown(Entity item) {
    const std::string_view slot = item.slot().view();
    const std::optional<Entity> holder = slot.empty() ? std::nullopt : item.holder();
    return holder && holder->get(slots, std::string{slot}) == Audience::public_;
}

/// Below 1 it is refused with `bad_count`, and a sum beyond 64 bits with `too_many`.
using Count = std::optional<std::int64_t>;
/// Without one, an item lies loose in its holder.
using Slot = std::optional<std::string_view>;

/// Returns the stack that now holds them. Here and in `move`, `at` is a cell of the map that is the
/// holder, and any free one if absent. Both refuse with `bad_holder`, `too_deep`, `unknown_slot`,
/// `wrong_slot`, `slot_taken`, `destroying`, or `interrupted` if a hook took the result away.
inline constexpr Operation<Entity(std::string_view, Entity, Count, std::optional<Cell>, Slot)>
    create{"items.create", {{"proto", "holder", "count", "at", "slot"}, "Make items in a holder"}};

/// Without `count`, the whole stack. Returns the stack that now holds them.
inline constexpr Operation<Entity(Entity, Entity, Count, std::optional<Cell>, Slot)> move{
    "items.move", {{"item", "holder", "count", "at", "slot"}, "Move items to a holder"}};

/// Returns the new stack, which lies loose beside the old one.
inline constexpr Operation<Entity(Entity, std::int64_t)> split{
    "items.split", {{"item", "count"}, "Make part of a stack a stack of its own"}};

/// What was in the slot goes to the item's former slot if it fits, and else lies loose. Returns the
/// stack that now holds the items.
inline constexpr Operation<Entity(Entity, Slot)> set_slot{
    "items.set_slot", {{"item", "slot"}, "Move an item to a slot of its holder, or out of one"}};

/// Without `count`, the whole stack, and whatever it holds.
inline constexpr Operation<void(Entity, Count)> destroy{"items.destroy",
                                                        {{"item", "count"}, "Destroy items"}};

/// Counts what it holds directly, as the operations by prototype below take. With `deep`, also what
/// those items hold.
inline constexpr Operation<std::int64_t(Entity, std::string_view, std::optional<bool>)> count{
    "items.count",
    {{"holder", "proto", "deep"}, "How many of an item a holder has", Callers::viewers}};

/// Of what does not stack, in one `add`.
inline constexpr std::int64_t max_added_singles = 1000;

/// Unlike `create`, it makes several of what does not stack.
inline constexpr Operation<void(Entity, std::string_view, std::int64_t)> add{
    "items.add", {{"holder", "proto", "count"}, "Make items by prototype"}};

/// Here and in `give`, loose items go before those in slots, and empty bags before full ones.
/// Refuses with `not_enough`.
inline constexpr Operation<void(Entity, std::string_view, std::int64_t)> take{
    "items.take", {{"holder", "proto", "count"}, "Destroy items by prototype"}};

/// 0 takes them all.
inline constexpr Operation<void(Entity, std::string_view, std::int64_t)> set_count{
    "items.set_count", {{"holder", "proto", "count"}, "Add or take items to reach a count"}};

/// Refuses with `not_enough` or `same_holder`.
inline constexpr Operation<void(Entity, Entity, std::string_view, std::int64_t)> give{
    "items.give", {{"from", "to", "proto", "count"}, "Move items by prototype"}};

struct Offer {
    Entity item{0};
    /// If absent, all that the stack has when the trade begins.
    Count count{};
    static constexpr auto fields =
        std::tuple{Field{"item", &Offer::item}, Field{"count", &Offer::count}};
};
inline constexpr std::size_t max_offers = 256;

/// Each side offers what it carries, in a bag or not. Getting both to agree is the game's job.
/// Refuses with `same_holder`, `not_yours` or `bad_offer`, or as `move` does.
inline constexpr Operation<void(Entity, std::vector<Offer>, Entity, std::vector<Offer>)> trade{
    "items.trade",
    {{"first", "first_gives", "second", "second_gives"}, "Exchange items, all or none"}};

/// In cells.
inline constexpr std::int64_t reach = 1;

/// From the ground within `reach` or out of a container. Here and below, any id that the actor
/// neither sees, carries nor finds in an open container within reach is refused alike, with
/// `unseen`. Other refusals are `too_far`, `fixed` and `not_container`.
inline constexpr Operation<Entity(Actor, Entity, Count)> pick_up{
    "items.pick_up",
    {{"actor", "item", "count"}, "Take items from the ground or a container", Callers::players}};

/// Without `at`, onto the actor's cell. Refuses with `not_yours` unless it carries the item.
inline constexpr Operation<Entity(Actor, Entity, Count, std::optional<Cell>)> drop{
    "items.drop", {{"actor", "item", "count", "at"}, "Put items on the ground", Callers::players}};

/// The actor carries the item, and carries or reaches the container.
inline constexpr Operation<Entity(Actor, Entity, Entity, Count)> put{
    "items.put",
    {{"actor", "item", "container", "count"}, "Put items into a container", Callers::players}};

/// Like `set_slot`, for the actor's own slots and anything that it carries.
inline constexpr Operation<Entity(Actor, Entity, Slot)> equip{
    "items.equip",
    {{"actor", "item", "slot"}, "Move an item to one of your slots, or out", Callers::players}};

struct Listed {
    Entity item{0};
    std::string_view proto;
    std::int64_t count = 0;
    static constexpr auto fields =
        std::tuple{Field{"item", &Listed::item}, Field{"proto", &Listed::proto},
                   Field{"count", &Listed::count}};
};
inline constexpr std::size_t max_listed = 128;

/// Up to `max_listed` stacks, in id order from the one after `after`.
inline constexpr Operation<std::vector<Listed>(Actor, Entity, std::optional<Id>)> look{
    "items.look", {{"actor", "container", "after"}, "What a container holds", Callers::players}};

}  // namespace strake::items
