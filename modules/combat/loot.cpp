#include "loot.hpp"

#include <strake/api/items/events.hpp>

namespace strake::combat {
namespace {

/// (remains, whether what is left in them falls out)
constexpr Operation<void(Entity, bool)> crumble{"combat.crumble"};
constexpr std::size_t max_drops = 128;

/// A container, or a map and its cell.
struct Heap {
    Entity holder;
    std::optional<Cell> at;
};

std::vector<Drop> roll_loot(const Job& job, Entity corpse, std::optional<Entity> killer) {
    std::vector<Drop> rolled;
    for (const items::Yield& yield : corpse.get(loot)) {
        const std::int64_t count = items::draw_count(job, yield);
        if (count > 0) rolled.push_back({yield.proto.name, count});
    }
    std::vector<Drop> drops =
        consult(job, looting, corpse, killer, rolled).value_or(std::vector<Drop>{});
    drops.resize(std::min(drops.size(), max_drops));
    return drops;
}

Heap heap_for(const Job& job, Entity corpse, const Spot& spot) {
    Heap heap{spot.map, spot.cell};
    const std::optional<content::Reference> box = corpse.get(remains);
    if (!box) return heap;
    const Timer lifetime{.delay = Millis{corpse.get(corpse_time)}, .storage = Storage::durable};
    if (attempt([&] {
            heap = {job.call(items::create, box->name, spot.map, items::Count{}, heap.at), {}};
        })) {
        job.schedule(lifetime, crumble, heap.holder, is_played(job, corpse));
    }
    return heap;
}

void make_drop(const Job& job, const Drop& drop, const Heap& heap) {
    try {
        const bool stacks = job.prototype(items::type, drop.proto).get(items::stackable);
        const std::int64_t batch = stacks ? drop.count : 1;
        const std::int64_t total =
            stacks ? drop.count : std::min(drop.count, items::max_yield_of_singles);
        for (std::int64_t made = 0; made < total; made += batch) {
            job.call(items::create, drop.proto, heap.holder, items::Count{batch}, heap.at);
        }
    } catch (const std::runtime_error& cause) {
        job.host().warn("the loot '", printable(drop.proto), "' is not dropped: ", cause.what());
    }
}

void remove_remains(Job& job, Entity box, bool spills) {
    const std::optional<Spot> spot = spot_of(box);
    if (!spot) return;
    for (const Entity item : spills ? box.children(items::type) : std::vector<Entity>{}) {
        if (set_down(job, item, *spot)) continue;
        job.schedule({.delay = set_down_retry, .storage = Storage::durable}, crumble, box, true);
        return;
    }
    if (box.exists()) box.destroy();
}

/// It would be lost with them.
void keep_out_of_remains(Job& job, Entity /*actor*/, Entity /*item*/, Entity holder) {
    for (std::optional outer = holder; outer && outer->is(items::type); outer = outer->holder()) {
        if (job.due(*outer, crumble.name)) refuse("remains", "nothing can be put into remains");
    }
}

}  // namespace

void drop_loot(const Job& job, Entity corpse, std::optional<Entity> killer) {
    const std::optional<Spot> spot = spot_of(corpse);
    if (!spot) return;
    const std::vector<Drop> drops = roll_loot(job, corpse, killer);
    std::vector<Entity> carried;
    if (!corpse.get(keeps_items)) carried = corpse.children(items::type);
    std::erase_if(carried, [](Entity item) { return item.get(items::fixed); });
    if (drops.empty() && carried.empty()) return;
    const Heap heap = heap_for(job, corpse, *spot);
    for (const Entity item : carried) {
        if (heap.at || !attempt([&] { job.call(items::move, item, heap.holder); })) {
            attempt([&] { job.call(items::move, item, spot->map, items::Count{}, spot->cell); });
        }
    }
    for (const Drop& drop : drops) make_drop(job, drop, heap);
}

void provide_loot(Module& module) {
    module.declare(critters::type, loot, keeps_items, remains);
    module.declare(looting);
    module.provide(crumble, remove_remains);
    module.on(items::may_handle, keep_out_of_remains);
}

}  // namespace strake::combat
