// The operations on items, and who may do what with them.
#include <algorithm>

#include <strake/api/items.hpp>
#include <strake/api/maps.hpp>
#include <strake/module.hpp>

#include "stacks.hpp"

namespace strake::items {
namespace {

/// In cells.
constexpr std::int64_t reach = 1;

using Amount = std::optional<std::int64_t>;

std::vector<Entity> stacks_of(Job& job, Entity holder, std::string_view proto) {
    job.prototype(type, proto);
    std::vector<Entity> found = holder.children(type);
    std::erase_if(found, [wanted = Name{proto}](Entity item) { return item.proto() != wanted; });
    return found;
}

std::int64_t count_held(Job& job, Entity holder, std::string_view proto) {
    std::int64_t total = 0;
    for (const Entity item : stacks_of(job, holder, proto)) {
        total = checked_sum(total, item.get(stack));
    }
    return total;
}

void give_items(Job& job, Entity from, Entity to, std::string_view proto, std::int64_t amount) {
    check_amount(amount);
    if (from == to) refuse("same_holder", "entity ", from.id(), " cannot give to itself");
    std::int64_t missing = amount;
    for (const Entity item : stacks_of(job, from, proto)) {
        const std::int64_t part = std::min(missing, item.get(stack));
        job.call(move, item, to, part);
        missing -= part;
        if (missing == 0) return;
    }
    refuse("not_enough", "that takes ", amount, " of '", proto, "', and there are ",
           amount - missing);
}

Destination ground_under(Entity actor) {
    const std::optional<Entity> map = actor.holder();
    const std::optional<Cell> at = actor.get(maps::cell);
    if (!map || !at) refuse("not_on_map", "entity ", actor.id(), " does not stand on a map");
    return {*map, at};
}

bool carries(Entity actor, Entity item) {
    std::optional<Entity> holder = item.holder();
    while (holder && holder != actor && holder->is(type)) holder = holder->holder();
    return holder == actor;
}

bool is_within_reach(Job& job, Entity actor, Entity thing) {
    return thing.holder() == actor.holder() && thing.get(maps::cell) && actor.get(maps::cell) &&
           job.call(maps::distance, actor, thing) <= reach;
}

/// Comes before any other question about an id that a player chose, so that refusals tell nothing
/// of what is out of sight, not even whether it exists. Reach counts for those who do not watch.
void require_noticed(Job& job, Entity actor, Entity thing) {
    if (actor.contains(maps::sees, thing)) return;
    if (thing.exists() && (carries(actor, thing) || is_within_reach(job, actor, thing))) return;
    refuse("unseen", "you neither see nor carry entity ", thing.id());
}

Entity pick_up_item(Job& job, Actor actor, Entity item) {
    const Entity map = ground_under(actor).holder;
    require_noticed(job, actor, item);
    if (item.expect(type).holder() != map || !item.get(maps::cell)) {
        refuse("too_far", "item ", item.id(), " does not lie on the ground here");
    }
    const std::int64_t steps = job.call(maps::distance, actor, item);
    if (steps > reach) refuse("too_far", "item ", item.id(), " is ", steps, " cells away");
    return move_items(job, item, {actor}, std::nullopt);
}

Entity drop_item(Job& job, Actor actor, Entity item, Amount amount) {
    require_noticed(job, actor, item);
    if (!carries(actor, item.expect(type)))
        refuse("not_yours", "you do not carry item ", item.id());
    return move_items(job, item, ground_under(actor), amount);
}

Entity create_in(Job& job, std::string_view proto, Entity holder, Amount amount) {
    return make_items(job, proto, {holder}, amount.value_or(1));
}

Entity move_to_holder(Job& job, Entity item, Entity holder, Amount amount) {
    return move_items(job, item, {holder}, amount);
}

void spawn(Job& job, Entity map, std::string_view proto, Cell at, Amount amount) {
    if (content::has_prototype(job, type, proto)) {
        make_items(job, proto, {map, at}, amount.value_or(1));
    }
}

}  // namespace
}  // namespace strake::items

STRAKE_MODULE(items, module) {
    using namespace strake;
    using namespace strake::items;
    module.offers(api);
    module.needs(maps::api);
    module.define(type);
    module.declare(type, stack, stackable);
    module.declare(slots);
    module.provide(create, create_in);
    module.provide(move, move_to_holder);
    module.provide(count, count_held);
    module.provide(give, give_items);
    module.provide(pick_up, pick_up_item);
    module.provide(drop, drop_item);
    module.on(maps::spawning, spawn);
}
