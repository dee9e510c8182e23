// How a game vetoes what happens to items, and hears of it.
#pragma once

#include <array>

#include <strake/api/items.hpp>

namespace strake::items {

inline constexpr Check<void(Entity, std::string_view, std::int64_t)> may_create{
    "items.may_create", {{"holder", "proto", "count"}, "Whether items may be made in a holder"}};
/// For both items of a swap, and for each of a trade.
inline constexpr Check<void(Entity, Entity, Slot, std::int64_t)> may_move{
    "items.may_move", {{"item", "holder", "slot", "count"}, "Whether items may move to a holder"}};
/// In `destroy`, `take` and `set_count`.
inline constexpr Check<void(Entity, std::int64_t)> may_destroy{
    "items.may_destroy", {{"item", "count"}, "Whether items may be destroyed"}};
/// In players' operations only, before `may_move`.
inline constexpr Check<void(Entity, Entity, Entity)> may_handle{
    "items.may_handle", {{"actor", "item", "holder"}, "Whether a player may move an item there"}};
/// For each container that a player would reach into, outermost first.
inline constexpr Check<void(Entity, Entity)> may_open{
    "items.may_open", {{"actor", "container"}, "Whether a player may open a container"}};

/// It is in its place. A split has copied the values of `source`, but not its timers. Items that
/// join an existing stack raise none. If a subscriber destroys or moves the item or destroys its
/// holder, the operation is undone.
inline constexpr Hook<Entity, std::optional<Entity>> init{
    "items.init", {{"item", "source"}, "A stack has been made, or split off another"}};
/// Whatever destroys it. A stack that has been merged into another has a count of 0.
inline constexpr Hook<Entity> finish{"items.finish",
                                     {{"item"}, "An item, still intact, is being destroyed"}};

enum class Cause : std::uint8_t { created, moved, split, merged, destroyed };
constexpr std::array<std::string_view, 5> names_of(Cause /*tag*/) {
    return {"created", "moved", "split", "merged", "destroyed"};
}

/// It names entities by id, for they may be gone when it is delivered.
struct Change {
    Cause cause = Cause::created;
    /// The stack that the items were in, or for `created` the one that they are in.
    Id item = 0;
    std::string_view proto{};
    std::int64_t count = 0;
    /// For `split` and `merged`, the stack that they went to.
    std::optional<Id> into{};
    std::optional<Id> from{};
    Slot from_slot{};
    std::optional<Id> to{};
    Slot to_slot{};
    static constexpr auto fields =
        std::tuple{Field{"cause", &Change::cause},         Field{"item", &Change::item},
                   Field{"proto", &Change::proto},         Field{"count", &Change::count},
                   Field{"into", &Change::into},           Field{"from", &Change::from},
                   Field{"from_slot", &Change::from_slot}, Field{"to", &Change::to},
                   Field{"to_slot", &Change::to_slot}};
};

/// One for each change, in order and never dropped: replaying them gives every stack's count,
/// holder and slot.
inline constexpr Notice<Change> changed{
    "items.changed", {{"change"}, "Items were made, moved, split, merged or destroyed"}};

/// For the holder that they left and then the one that they entered; once if that is the same. Not
/// for a holder that is being destroyed. A swap tells of the displaced item first.
inline constexpr Notice<Entity, Change> moved{
    "items.moved", {{"holder", "change"}, "A holder gained, lost or rearranged items"}};

}  // namespace strake::items
