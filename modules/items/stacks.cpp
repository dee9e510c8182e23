#include "stacks.hpp"

#include <algorithm>
#include <limits>

#include <strake/api/items.hpp>
#include <strake/api/maps.hpp>

namespace strake::items {
namespace {

/// Whether a value says what an item is, as opposed to how many there are or where.
bool is_trait(const strake_own_value& value) {
    const Name name{*value.property};
    return name != stack.name && !name.view().starts_with("maps.");
}

/// Whether each of the item's traits equals `other(name)`.
template <class Other>
bool traits_match(Entity item, Other other) {
    return std::ranges::all_of(item.values(), [&](const strake_own_value& value) {
        return !is_trait(value) || View{value.value} == other(Name{*value.property});
    });
}

bool are_alike(Entity a, Entity b) {
    return traits_match(a, [&](const Name& name) { return b.get(name); }) &&
           traits_match(b, [&](const Name& name) { return a.get(name); });
}

/// The first loose stack of `proto` at the destination that `fits`.
template <class Fits>
std::optional<Entity> find_stack(Job& job, Destination to, const Name& proto, Fits fits) {
    if (!to.at && to.holder.is(maps::type)) return std::nullopt;
    const auto candidates =
        to.at ? job.call(maps::near, to.holder, *to.at, 0) : to.holder.children(type);
    for (const Entity other : candidates) {
        const strake_entity about = other.describe();
        if (Name{*about.proto} == proto && Name{*about.type} == type.name &&
            about.slot->text.size == 0 && !about.destroying && fits(other)) {
            return other;
        }
    }
    return std::nullopt;
}

Entity add_to(Entity target, std::int64_t amount) {
    target.set(stack, checked_sum(target.get(stack), amount));
    return target;
}

Entity put(Job& job, Entity item, Destination to) {
    if (to.holder.is(maps::type)) {
        job.call(maps::place, item, to.holder, to.at);
    } else if (item.holder() != to.holder) {
        item.move_to(to.holder);
    }
    return item;
}

Entity new_stack(Job& job, const Name& proto, Entity holder, std::int64_t amount) {
    const Entity item = job.create(type, proto, holder);
    if (amount != stack.fallback) item.set(stack, amount);
    return item;
}

Entity split_off(Job& job, Entity item, Entity holder, std::int64_t amount) {
    item.set(stack, item.get(stack) - amount);
    const Entity part = new_stack(job, item.proto(), holder, amount);
    for (const strake_own_value& value : item.values()) {
        const Name name{*value.property};
        if (is_trait(value) && part.get(name) != View{value.value}) part.set(name, value.value);
    }
    return part;
}

void check_holder(Entity holder) {
    if (holder.is(type) && holder.get(stackable)) {
        refuse("bad_holder", "item ", holder.id(), " is a stack, and a stack holds nothing");
    }
}

void check_not_inside(Entity holder, Entity item) {
    for (std::optional<Entity> outer = holder; outer; outer = outer->holder()) {
        if (outer == item) refuse("holds_itself", "item ", item.id(), " cannot go into itself");
        if (!outer->is(type)) return;
    }
}

}  // namespace

void check_amount(std::int64_t amount) {
    if (amount < 1) refuse("bad_count", "a count must be at least 1, not ", amount);
}

std::int64_t checked_sum(std::int64_t a, std::int64_t b) {
    std::int64_t sum = 0;
    if (__builtin_add_overflow(a, b, &sum)) {
        refuse("too_many", "that would be more than ", std::numeric_limits<std::int64_t>::max());
    }
    return sum;
}

Entity make_items(Job& job, std::string_view proto, Destination to, std::int64_t amount) {
    const Prototype prototype = job.prototype(type, proto);
    check_amount(amount);
    check_holder(to.holder);
    if (prototype.get(stackable)) {
        const auto as_new = [&](const Name& name) { return prototype.get(Property<View>{name}); };
        const auto is_as_new = [&](Entity other) { return traits_match(other, as_new); };
        if (const auto like = find_stack(job, to, proto, is_as_new)) return add_to(*like, amount);
    } else if (amount > 1) {
        refuse("not_stackable", "'", proto, "' does not stack; create one at a time");
    }
    return put(job, new_stack(job, proto, to.holder, amount), to);
}

Entity move_items(Job& job, Entity item, Destination to, std::optional<std::int64_t> amount) {
    const std::int64_t held = item.expect(type).get(stack);
    const std::int64_t moved = amount.value_or(held);
    if (item.destroying()) refuse("destroying", "item ", item.id(), " is being destroyed");
    check_amount(moved);
    if (moved > held) refuse("not_enough", "item ", item.id(), " has ", held, ", not ", moved);
    check_not_inside(to.holder, item);
    check_holder(to.holder);
    if (item.holder() == to.holder) return item;

    // Merging destroys the source, so one that holds something all the same keeps to itself.
    const bool merges = item.get(stackable) && item.children().empty();
    const auto is_alike = [&](Entity other) { return are_alike(item, other); };
    if (const auto like = merges ? find_stack(job, to, item.proto(), is_alike) : std::nullopt) {
        add_to(*like, moved);
        item.set(stack, held - moved);
        if (moved == held) item.destroy();
        return *like;
    }
    return put(job, moved == held ? item : split_off(job, item, to.holder, moved), to);
}

}  // namespace strake::items
