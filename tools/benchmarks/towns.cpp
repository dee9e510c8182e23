// Sets the scene of `world-growth` and `limit`. What is measured is all the shipped modules' work.
#include <strake/api/critters.hpp>
#include <strake/api/items.hpp>
#include <strake/api/maps.hpp>
#include <strake/api/storage.hpp>
#include <strake/module.hpp>

namespace {
using namespace strake;

constexpr std::int64_t folk_per_job = 50;

/// Of a town: every player who has ever moved in.
constexpr SetProperty<Id> settlers{"towns.settlers", Audience::server, Storage::durable};

std::string key_of_town(std::int64_t number) {
    return cat("towns.town:", number);
}

void add_folk(const Job& job, Entity town, std::int64_t count, std::int64_t items_each) {
    for (; count > 0; --count) {
        const Entity critter = job.call(critters::create, "townsman", town);
        for (std::int64_t made = 0; made < items_each; ++made) {
            job.call(items::create, "keepsake", critter);
        }
    }
}

void found(Task& task, std::int64_t towns, std::int64_t folk, std::int64_t items_each) {
    for (std::int64_t number = 0; number < towns; ++number) {
        const Id town = task.run([&](Job& job) {
            const Entity map = job.call(maps::create, "town");
            map.set_storage_root();
            map.claim(key_of_town(number));
            return map.id();
        });
        for (std::int64_t left = folk; left > 0; left -= folk_per_job) {
            task.run([&](Job& job) {
                add_folk(job, job.entity(town), std::min(left, folk_per_job), items_each);
            });
        }
        task.call(flush_journal);
    }
}

Cell settle(Job& job, Actor player, std::int64_t number) {
    const std::optional<Entity> town = job.lookup(key_of_town(number));
    if (!town) refuse("unknown_map", "there is no town ", number);
    town->insert(settlers, player.id());
    return job.call(critters::transfer, player, *town);
}

std::size_t recall(Task& task) {
    const std::vector<Id> all = task.run([](Job& job) {
        std::vector<Id> ids;
        for (const Entity town : job.list(maps::type)) {
            for (const Id id : town.keys(settlers)) ids.push_back(id);
        }
        return ids;
    });
    for (const Id id : all) task.call(storage::await_load, id);
    return all.size();
}

std::size_t count_of(Job& job, std::string_view type) {
    return job.list({type}).size();
}
}  // namespace

STRAKE_MODULE(towns, module) {
    module.needs(critters::api, items::api, maps::api);
    module.declare(maps::type, settlers);
    module.provide("towns.recall", recall, {{}, "Load every settler, and count them"});
    module.provide("towns.found", found,
                   {{"towns", "folk", "items"}, "Make maps, with NPCs that each hold items"});
    module.provide("towns.settle", settle, {{"player", "town"}, "Move in", Callers::players});
    module.provide("towns.count", count_of, {{"type"}, "How many entities a type has"});
}
