#include "loot.hpp"

#include <strake/api/items.hpp>

namespace strake::combat {
namespace {

constexpr Operation<void(Entity)> crumble{"combat.crumble"};
constexpr std::size_t max_drops = 128;

/// A container, or a map and its cell.
struct Heap {
    Entity holder;
    std::optional<Cell> at;
};

std::vector<Drop> roll_loot(const Job& job, Entity corpse, std::optional<Entity> killer) {
    std::vector<Drop> rolled;
    for (const LootLine& line : corpse.get(loot)) {
        if (job.random(1, 100) > line.chance.value_or(100)) continue;
        const std::int64_t least = line.count.value_or(1);
        const std::int64_t count = job.random(least, std::max(least, line.max.value_or(least)));
        if (count > 0) rolled.push_back({line.proto.name, count});
    }
    std::vector<Drop> drops;
    attempt([&] { drops = job.raise(looting, corpse, killer, rolled); });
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
        job.schedule(lifetime, crumble, heap.holder);
    }
    return heap;
}

void make_drop(const Job& job, const Drop& drop, const Heap& heap) {
    try {
        const bool stacks = job.prototype(items::type, drop.proto).get(items::stackable);
        const std::int64_t batch = stacks ? drop.count : 1;
        const std::int64_t total = stacks ? drop.count : std::min(drop.count, max_dropped_singles);
        for (std::int64_t made = 0; made < total; made += batch) {
            job.call(items::create, drop.proto, heap.holder, items::Count{batch}, heap.at);
        }
    } catch (const std::runtime_error& cause) {
        job.host().warn("the loot '", printable(drop.proto), "' is not dropped: ", cause.what());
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
        attempt([&] { job.call(items::move, item, heap.holder, items::Count{}, heap.at); });
    }
    for (const Drop& drop : drops) make_drop(job, drop, heap);
}

void provide_loot(Module& module) {
    module.declare(critters::type, loot, keeps_items, remains);
    module.declare(looting);
    module.provide(crumble, [](Job&, Entity box) {
        if (spot_of(box)) box.destroy();
    });
}

}  // namespace strake::combat
