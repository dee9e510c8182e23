// The gameplay module of the reports on a large world at rest.
#include <strake/api/critters.hpp>
#include <strake/api/items.hpp>
#include <strake/api/maps.hpp>
#include <strake/module.hpp>

namespace {
using namespace strake;

constexpr std::int64_t critters_per_map = 100;

void settle(Task& task, std::int64_t map_count) {
    for (std::int64_t made = 0; made < map_count; ++made) {
        task.run([](Job& job) {
            const Entity map = job.call(maps::create, "hall");
            map.set_storage_root();
            for (std::int64_t i = 0; i < critters_per_map; ++i) {
                job.call(critters::create, "keeper", map);
            }
        });
    }
}

void fill(Task& task, std::int64_t items_each) {
    const std::vector<Id> keepers = task.run([](Job& job) {
        std::vector<Id> ids;
        for (const Entity keeper : job.list(critters::type)) ids.push_back(keeper.id());
        return ids;
    });
    for (const Id keeper : keepers) {
        task.run([&](Job& job) {
            for (std::int64_t i = 0; i < items_each; ++i) {
                job.call(items::create, "pebble", job.entity(keeper));
            }
        });
    }
    task.call(flush_journal);
}

}  // namespace

STRAKE_MODULE(hoard, module) {
    module.needs(critters::api, items::api, maps::api);
    module.provide("hoard.settle", settle, {{"maps"}, "Make stored maps with 100 critters each"});
    module.provide("hoard.fill", fill, {{"count"}, "Give each critter that many items"});
}
