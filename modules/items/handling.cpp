// What players may do with items: ownership, reach, and refusals that give nothing away.
#include <algorithm>
#include <ranges>

#include <strake/api/items/events.hpp>
#include <strake/api/maps.hpp>
#include <strake/api/maps/reach.hpp>

#include "parts.hpp"
#include "stacks.hpp"

namespace strake::items {
namespace {

Place ground_under(Entity actor) {
    const std::optional<Entity> map = actor.holder();
    const std::optional<Cell> at = actor.get(maps::cell);
    if (!map || !at) refuse("not_on_map", "entity ", actor.id(), " does not stand on a map");
    return {*map, at};
}

maps::Line line_to(Job& job, Entity actor, Cell to) {
    const Place from = ground_under(actor);
    return job.call(maps::trace, from.holder, from.at.value_or(to), to,
                    std::uint8_t{closed_to_walking});
}

bool is_within_reach(Job& job, Entity actor, Entity thing) {
    return maps::is_within_reach(job, actor, thing, reach);
}

/// One who does not watch, as an NPC, finds only what lies within reach.
bool notices(Job& job, Entity actor, Entity thing) {
    if (actor.contains(maps::sees, thing)) return true;
    return is_within_reach(job, actor, thing) && !thing.get(maps::concealed) &&
           !ground_under(actor).holder.contains(maps::watchers, actor);
}

/// The items that it is inside, innermost first.
std::vector<Entity> bags_around(Entity thing) {
    std::vector<Entity> bags;
    for (auto outer = thing.holder(); outer && outer->is(type); outer = outer->holder()) {
        bags.push_back(*outer);
    }
    return bags;
}

void open_bag(Job& job, Entity actor, Entity bag) {
    if (!bag.get(container)) refuse("not_container", "item ", bag.id(), " cannot be opened");
    job.raise(may_open, actor, bag);
}

void open_bags(Job& job, Entity actor, const std::vector<Entity>& bags) {
    for (const Entity bag : std::views::reverse(bags)) open_bag(job, actor, bag);
}

bool finds_inside(Job& job, Entity actor, Entity thing) {
    const std::vector<Entity> bags = bags_around(thing);
    if (bags.empty() || !thing.is(type)) return false;
    if (!notices(job, actor, bags.back()) || !is_within_reach(job, actor, bags.back()))
        return false;
    try {
        open_bags(job, actor, bags);
        return true;
    } catch (const Refusal&) {
        return false;
    } catch (const Fault&) {
        return false;
    }
}

enum class Access : std::uint8_t { carried, reached, seen };

/// Comes before any other question about an id that a player chose, so that refusals tell nothing
/// of what is out of sight, not even whether it exists.
Access access_to(Job& job, Entity actor, Entity thing) {
    if (thing.exists()) {
        if (thing.is(type) && carries(actor, thing)) {
            open_bags(job, actor, bags_around(thing));
            return Access::carried;
        }
        if (notices(job, actor, thing)) {
            return is_within_reach(job, actor, thing.expect(type)) ? Access::reached : Access::seen;
        }
        if (finds_inside(job, actor, thing)) return Access::reached;
    }
    refuse("unseen", "you neither see nor carry entity ", thing.id());
}

void require_at_hand(Job& job, Entity actor, Entity item) {
    if (access_to(job, actor, item) == Access::seen) {
        refuse("too_far", "item ", item.id(), " is out of reach");
    }
}

void require_carried(Job& job, Entity actor, Entity item) {
    if (access_to(job, actor, item) != Access::carried) {
        refuse("not_yours", "you do not carry item ", item.id());
    }
}

void check_handling(Job& job, Entity actor, Entity item, Entity holder) {
    if (item.get(fixed)) refuse("fixed", "item ", item.id(), " cannot be moved");
    job.raise(may_handle, actor, item, holder);
}

Place ground_near(Job& job, Entity actor, std::optional<Cell> wanted) {
    Place place = ground_under(actor);
    if (!wanted) return place;
    const auto radius = static_cast<std::int32_t>(reach);
    const std::vector<Entity> close = job.call(maps::near, place.holder, *wanted, radius);
    if (std::ranges::find(close, actor) == close.end()) refuse("too_far", "that is out of reach");
    // What lay in a wall or a closed door could be picked up from its other side.
    if (line_to(job, actor, *wanted).stopped_at) refuse("blocked", "something is in the way");
    place.at = wanted;
    return place;
}

std::vector<Listed> look_into(Job& job, Actor actor, Entity bag, std::optional<Id> after) {
    require_at_hand(job, actor, bag);
    open_bag(job, actor, bag);
    std::vector<Entity> held = bag.children(type);
    std::erase_if(held, [&](Entity item) { return item.id() <= after.value_or(0); });
    std::ranges::sort(held);
    held.resize(std::min(held.size(), max_listed));
    std::vector<Listed> listed;
    listed.reserve(held.size());
    for (const Entity item : held) listed.push_back({item, item.proto().view(), item.get(stack)});
    return listed;
}

Entity equip_item(const Stacks& stacks, Job& job, Entity actor, Entity item, Slot slot) {
    require_carried(job, actor, item);
    const Place to{actor, {}, slot.value_or("")};
    check_handling(job, actor, item, actor);
    if (const auto displaced = Stacks::displaced_by(job, item, to)) {
        check_handling(job, actor, *displaced, actor);
    }
    return stacks.swap_in(job, item, to);
}

std::size_t stacks_within(Entity holder) {
    std::size_t found = 0;
    for (const Entity item : holder.children(type)) found += 1 + stacks_within(item);
    return found;
}

/// On a cell, or at any depth in the critter or outermost container that the place belongs to.
std::size_t load_at(Job& job, const Place& place) {
    if (place.at) return items_at(job, place).size();
    const std::vector<Entity> bags = bags_around(place.holder);
    const Entity outermost = bags.empty() ? place.holder : bags.back();
    const std::optional<Entity> bearer = outermost.is(type) ? outermost.holder() : std::nullopt;
    return stacks_within(bearer && bearer->get(maps::cell) ? *bearer : outermost);
}

/// Moves for a player. A hoard is sent whole to clients, and searched at each move, so it has an
/// end. What the game has filled beyond that can still be rearranged and emptied.
struct Mover {
    Entity operator()(Job& job, Entity item, const Place& to, Count amount) const {
        const std::size_t before = load_at(job, to);
        const Entity moved = stacks->move(job, item, to, amount);
        if (load_at(job, to) > std::max(before, max_stacks))
            refuse("too_many", "there is room for no more than ", max_stacks, " stacks");
        return moved;
    }

    const Stacks* stacks;
    std::size_t max_stacks;
};

}  // namespace

void provide_handling(Module& module, const Stacks& stacks) {
    const Mover shift{&stacks,
                      static_cast<std::size_t>(module.setting("max_stacks", 1000, 1, 1'000'000))};
    module.declare(may_handle);
    module.declare(may_open);
    module.provide(look, look_into);
    module.provide(pick_up, [shift](Job& job, Actor actor, Entity item, Count amount) {
        require_at_hand(job, actor, item);
        check_handling(job, actor, item, actor);
        return shift(job, item, {actor}, amount);
    });
    module.provide(
        drop, [shift](Job& job, Actor actor, Entity item, Count amount, std::optional<Cell> at) {
            require_carried(job, actor, item);
            const Place to = ground_near(job, actor, at);
            check_handling(job, actor, item, to.holder);
            return shift(job, item, to, amount);
        });
    module.provide(put, [shift](Job& job, Actor actor, Entity item, Entity bag, Count amount) {
        require_carried(job, actor, item);
        require_at_hand(job, actor, bag);
        open_bag(job, actor, bag);
        check_handling(job, actor, item, bag);
        return shift(job, item, {bag}, amount);
    });
    module.provide(equip, [&](Job& job, Actor actor, Entity item, Slot slot) {
        return equip_item(stacks, job, actor, item, slot);
    });
}

}  // namespace strake::items
