#include "bazaar.hpp"

#include <algorithm>
#include <csignal>
#include <thread>

#include <strake/api/critters.hpp>
#include <strake/api/items.hpp>
#include <strake/api/maps.hpp>
#include <strake/api/players.hpp>
#include <strake/api/storage.hpp>
#include <strake/module.hpp>

namespace bazaar {
namespace {

constexpr Property<std::int64_t> last_trade{"bazaar.last_trade", Audience::server,
                                            Storage::durable};
constexpr Property<std::int64_t> generations{"bazaar.generations", Audience::server,
                                             Storage::durable};

items::Offer offer_of(Entity holder, std::string_view proto, std::int64_t count) {
    for (const Entity item : holder.children(items::type)) {
        if (item.proto().view() == proto && item.get(items::stack) >= count) return {item, count};
    }
    refuse("not_enough", "no stack has ", count, " of ", proto);
}

void buy_gem(Job& job, Actor buyer, std::int64_t number, Entity seller, std::int64_t silver) {
    if (number != buyer.get(last_trade) + 1)
        refuse("out_of_turn", "trade ", number, " is not next");
    if (!seller.exists() || !seller.get(players::controller)) refuse("away", "nobody is there");
    job.call(items::trade, buyer, std::vector{offer_of(buyer, "silver", silver)}, seller,
             std::vector{offer_of(seller, "gem", 1)});
    buyer.set(last_trade, number);
}

void split_one(Job& job, Actor actor, Entity item) {
    if (!item.exists() || item.holder() != Entity{actor}) refuse("not_yours", "it has gone");
    job.call(items::split, item, 1);
}

Entity cross_over(Job& job, Actor actor) {
    const Entity east = job.call(maps::find, "east");
    const Entity map = actor.holder() == east ? job.call(maps::find, "west") : east;
    job.call(critters::transfer, actor, map);
    return map;
}

void list_held(Entity owner, std::vector<Stack>& held) {
    std::vector<Entity> pending = owner.children(items::type);
    while (!pending.empty()) {
        const Entity item = pending.back();
        pending.pop_back();
        held.push_back(
            {item.id(), std::string{item.proto().view()}, item.get(items::stack), owner.id()});
        for (const Entity inner : item.children(items::type)) pending.push_back(inner);
    }
}

/// Empty unless all the characters are live.
std::optional<Census> count_everything(const Job& job, const std::vector<Id>& characters) {
    if (!std::ranges::all_of(characters, [&](Id id) { return job.find(id).has_value(); }))
        return {};
    Census found;
    for (const Entity map : job.list(maps::type)) {
        ++found.maps;
        list_held(map, found.held);
    }
    for (const Entity item : job.list(items::type)) found.items.push_back(item.id());
    found.critters = std::ssize(job.list(critters::type));
    found.generations = job.world().get(generations);
    found.fresh_id = job.take_id();
    for (const Id id : characters) {
        list_held(job.entity(id), found.held);
        found.trades.push_back(job.entity(id).get(last_trade));
        job.call(storage::unload, job.entity(id));
    }
    return found;
}

Census take_census(Task& task, const std::vector<Id>& characters) {
    // `players` may still be unloading those whom the crash left in the world.
    while (!task.cancelled()) {
        for (const Id id : characters) task.call(storage::load, id);
        for (const Id id : characters) task.call(storage::await_load, id);
        const auto found = task.run([&](Job& job) { return count_everything(job, characters); });
        if (found) return *found;
    }
    refuse("cancelled", "the census was cut short");
}

/// The pause lets what has been committed reach the disk, though either way must work.
void die() {
    std::this_thread::sleep_for(Millis{50});
    static_cast<void>(std::raise(SIGKILL));
}

}  // namespace
}  // namespace bazaar

STRAKE_MODULE(bazaar, module) {
    using namespace bazaar;
    module.needs(critters::api, items::api, maps::api);
    module.declare(last_trade, generations);
    module.provide(buy, buy_gem);
    module.provide(split, split_one);
    module.provide(cross, cross_over);
    module.provide(census, take_census);

    // A map's prototype, or `generating`.
    const auto dies_at = module.setting<std::string>("dies_at", "");
    module.on(maps::map_init, [dies_at](Job& /*job*/, Entity map) {
        if (map.proto().view() == dies_at) die();
    });
    module.on(maps::generating, [dies_at](Job& job) {
        job.world().set(generations, job.world().get(generations) + 1);
        if (dies_at == "generating") die();
    });
}
