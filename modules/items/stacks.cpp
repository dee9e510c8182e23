#include "stacks.hpp"

#include <algorithm>
#include <limits>

#include <strake/api/maps.hpp>

#include "ledger.hpp"
#include "nesting.hpp"
#include "traits.hpp"

namespace strake::items {
namespace {

/// Merging destroys the source, so a stack that holds something, such as a custom entity, keeps to
/// itself. So does a hidden one on the ground, which merging would give away.
bool may_merge(Entity item, const Place& place) {
    return item.get(stackable) && item.children().empty() &&
           !(place.at && item.get(maps::concealed));
}

template <class Fits>
std::optional<Entity> find_stack(Job& job, const Place& place, const Name& proto, Fits is_like) {
    for (const Entity other : items_at(job, place, proto)) {
        if (may_merge(other, place) && is_like(other)) return other;
    }
    return std::nullopt;
}

std::optional<Entity> find_like(Job& job, Entity item, const Place& place) {
    if (!may_merge(item, place)) return std::nullopt;
    return find_stack(job, place, item.proto(),
                      [&](Entity other) { return other != item && are_alike(job, item, other); });
}

void recount(Job& job, Entity item, std::int64_t change) {
    const std::int64_t total = checked_sum(item.get(stack), change);
    item.set(stack, total);
    if (total > 0 && item.get(maps::cell)) job.call(maps::show_change, item);
}

void check_fit(const std::optional<std::vector<std::string>>& allowed, std::string_view proto,
               std::string_view slot) {
    if (!suits(allowed, slot)) {
        refuse("wrong_slot", "'", proto, "' does not fit the slot '", slot, "'");
    }
}

void check_sole(Job& job, const Place& place) {
    if (!place.slot.empty() && items_at(job, place).size() > 1) {
        refuse("slot_taken", "the slot '", place.slot, "' of entity ", place.holder.id(),
               " is taken");
    }
}

Entity new_stack(Job& job, const Name& proto, const Place& place, std::int64_t amount) {
    const Entity item = job.create(type, proto, place.holder, place.slot);
    if (amount != stack.fallback) item.set(stack, amount);
    return item;
}

Entity introduce(Job& job, Entity item, const Place& place, std::optional<Entity> source) {
    if (place.holder.is(maps::type)) job.call(maps::place, item, place.holder, place.at);
    confirm(item, place);
    // A hook of `place` may have used up the source.
    job.raise(init, item, source && source->exists() ? source : std::nullopt);
    return confirm(item, place);
}

Entity split_off(Job& job, Entity item, const Place& to, std::int64_t amount) {
    const Entity part = new_stack(job, item.proto(), to, amount);
    copy_traits(job, item, part);
    recount(job, item, -amount);
    note(job, Cause::split, item, amount, to, part);
    return introduce(job, part, to, item);
}

Entity merge(Job& job, Entity item, Entity into, const Place& to, std::int64_t amount) {
    recount(job, into, amount);
    recount(job, item, -amount);
    note(job, Cause::merged, item, amount, to, into);
    if (item.get(stack) == 0) item.destroy();
    return confirm(into, to);
}

Entity move_whole(Job& job, Entity item, const Place& to) {
    const std::int64_t amount = item.get(stack);
    if (!to.holder.is(maps::type)) {
        item.move_to(to.holder, to.slot);
    } else {
        // The kernel does not hear of a move between cells.
        if (item.holder() == to.holder) note(job, Cause::moved, item, amount, to);
        job.call(maps::place, item, to.holder, to.at);
    }
    if (confirm(item, to).get(stack) < amount) {
        refuse("interrupted", "a hook took some of item ", item.id(), " on its way");
    }
    return item;
}

}  // namespace

void check_amount(std::int64_t amount) {
    if (amount < 1) refuse("bad_count", "a count must be at least 1, not ", amount);
}

std::int64_t amount_of(Entity item, Count amount) {
    const std::int64_t held = item.expect(type).get(stack);
    if (item.destroying()) refuse("destroying", "item ", item.id(), " is being destroyed");
    const std::int64_t wanted = amount.value_or(held);
    check_amount(wanted);
    if (wanted > held) refuse("not_enough", "item ", item.id(), " has ", held, ", not ", wanted);
    return wanted;
}

std::int64_t checked_sum(std::int64_t a, std::int64_t b) {
    std::int64_t sum = 0;
    if (__builtin_add_overflow(a, b, &sum)) {
        refuse("too_many", "that would be more than ", std::numeric_limits<std::int64_t>::max());
    }
    return sum;
}

Entity confirm(Entity item, const Place& place) {
    if (item.exists() && !item.destroying() && is_at(item, place)) return item;
    refuse("interrupted", "a hook moved or destroyed item ", item.id(), " or its holder");
}

Entity Stacks::make(Job& job, std::string_view proto, const Place& to, std::int64_t amount) const {
    const Prototype prototype = job.prototype(type, proto);
    const bool stacks = prototype.get(stackable);
    check_amount(amount);
    if (!stacks && amount > 1) {
        refuse("not_stackable", "'", proto, "' does not stack; items.add makes several");
    }
    check_place(to);
    check_fit(prototype.get(fits), proto, to.slot);
    check_nesting(to.holder, std::nullopt, max_depth_);
    job.raise(may_create, to.holder, proto, amount);
    const auto as_new = [&](Entity other) { return is_as_new(job, other); };
    if (const auto like = stacks ? find_stack(job, to, proto, as_new) : std::nullopt) {
        recount(job, *like, amount);
        note(job, Cause::created, *like, amount, to);
        return *like;
    }
    const Entity item = new_stack(job, proto, to, amount);
    note(job, Cause::created, item, amount, to);
    introduce(job, item, to, std::nullopt);
    // Those that `init` has marked alike still stack.
    const std::optional<Entity> like = find_like(job, item, to);
    const Entity made = like ? merge(job, item, *like, to, item.get(stack)) : item;
    check_sole(job, to);
    return made;
}

Entity Stacks::deliver(Job& job, Entity item, const Place& to, Count amount) const {
    const std::int64_t moved_amount = amount_of(item, amount);
    const bool is_whole = moved_amount == item.get(stack);
    check_place(to);
    check_fit(item.get(fits), item.proto().view(), to.slot);
    check_nesting(to.holder, item, max_depth_);
    const std::optional<Entity> like = find_like(job, item, to);
    if (!like && is_at(item, to)) return item;
    job.raise(may_move, item, to.holder, slot_or_none(to.slot), moved_amount);
    if (like) return merge(job, item, *like, to, moved_amount);
    return is_whole ? move_whole(job, item, to) : split_off(job, item, to, moved_amount);
}

Entity Stacks::move(Job& job, Entity item, const Place& to, Count amount) const {
    const Entity result = deliver(job, item, to, amount);
    check_sole(job, to);
    return result;
}

std::optional<Entity> Stacks::displaced_by(Job& job, Entity item, const Place& to) {
    if (to.slot.empty() || is_at(item, to) || find_like(job, item, to)) return std::nullopt;
    const std::vector<Entity> present = items_at(job, to);
    return present.empty() ? std::nullopt : std::optional{present.front()};
}

Place Stacks::place_for(Entity displaced, Entity item, const Place& to) {
    const std::string_view former = item.slot().view();
    const bool swaps = item.holder() == to.holder && suits(displaced.get(fits), former) &&
                       to.holder.contains(slots, std::string{former});
    return {to.holder, {}, swaps ? former : ""};
}

Entity Stacks::swap_in(Job& job, Entity item, const Place& to) const {
    const std::optional<Entity> displaced = displaced_by(job, item.expect(type), to);
    if (!displaced) return move(job, item, to, std::nullopt);
    const Place aside = place_for(*displaced, item, to);
    const Place origin = place_of(item);
    const Entity set_aside = deliver(job, *displaced, aside, std::nullopt);
    const Entity result = move(job, confirm(item, origin), to, std::nullopt);
    confirm(set_aside, aside);
    check_sole(job, aside);
    return result;
}

Entity Stacks::split(Job& job, Entity item, std::int64_t amount) {
    if (amount_of(item, amount) == item.get(stack)) {
        refuse("bad_count", "a split must leave something of item ", item.id());
    }
    Place beside = place_of(item);
    beside.slot = {};
    check_place(beside);
    job.raise(may_move, item, beside.holder, Slot{}, amount);
    return split_off(job, item, beside, amount);
}

void Stacks::remove(Job& job, Entity item, Count amount) {
    // As in the kernel, destroying what is being destroyed does nothing.
    if (!amount && item.expect(type).destroying()) return;
    const std::int64_t taken = amount_of(item, amount);
    job.raise(may_destroy, item, taken);
    if (taken == item.get(stack)) {
        item.destroy();
        return;
    }
    recount(job, item, -taken);
    note(job, Cause::destroyed, item, taken);
}

void Stacks::admit(Job& job, Entity item, std::optional<Entity> holder,
                   std::string_view slot) const {
    // An earlier subscriber may have done anything; the kernel refuses what is left of this.
    if (!item.exists() || !item.is(type) || (holder && !holder->exists())) return;
    std::optional<Place> to;
    if (holder) {
        check_nesting(*holder, item, max_depth_);
        to = Place{*holder, {}, slot};
    }
    note(job, Cause::moved, item, item.get(stack), to);
}

}  // namespace strake::items
