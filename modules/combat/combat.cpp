// Puts the module together, and takes critters up as they enter and leave the world.
#include <strake/api/critters/loading.hpp>
#include <strake/api/items.hpp>
#include <strake/api/players.hpp>

#include "blows.hpp"
#include "buffs.hpp"
#include "fates.hpp"
#include "hurts.hpp"
#include "loot.hpp"
#include "meters.hpp"
#include "parts.hpp"
#include "respawns.hpp"

namespace strake::combat {
namespace {

constexpr Operation<void(Id)> review_after{"combat.review_after"};
constexpr std::size_t critters_per_page = 256;
/// So that what the game's subscribers give a new critter counts.
constexpr int after_the_game = 800'000;

void take_up(const Job& job, Entity critter, bool is_new) {
    if (!critter.exists()) return;
    remember_home(critter);
    if (is_new) remember_kit(critter);
    retune(job, critter);
    resume_fate(job, critter, is_new);
}

/// For critters that were there before this module, or whose prototypes have new rates.
void review_page(Job& job, Id after) {
    const std::vector<Entity> page = job.list(critters::type, after, critters_per_page);
    for (const Entity critter : page) job.post({.priority = Priority::low}, review, critter);
    if (page.size() == critters_per_page) {
        job.post({.priority = Priority::low}, review_after, page.back().id());
    }
}

void provide_upkeep(Module& module) {
    const auto resume = [](Job& job, Entity critter) { take_up(job, critter, false); };
    const auto pause = [](Job& job, Entity critter) {
        if (critter.exists()) freeze(job, critter);
    };
    module.provide(review, [resume](Job& job, Entity critter) {
        resume(job, critter.expect(critters::type));
    });
    module.provide(review_after, review_page);
    module.on(critters::init, take_up, after_the_game);
    module.on(players::entered, resume);
    module.on(critters::unloading, pause);
    module.on(players::left, pause);
    module.on(schema_changed, [](Job& job) { review_page(job, 0); });
    module.on_activate([](Task& task) { task.call(review_after, Id{0}); });
}

}  // namespace
}  // namespace strake::combat

STRAKE_MODULE(combat, module) {
    using namespace strake;
    using namespace strake::combat;
    module.offers(api);
    module.needs(content::api, maps::api, critters::api, items::api);
    provide_meters(module);
    provide_buffs(module);
    provide_hurts(module);
    provide_fates(module);
    provide_loot(module);
    provide_respawns(module);
    provide_blows(module);
    provide_attacks(module);
    provide_consuming(module);
    provide_content_check(module);
    provide_upkeep(module);
}
