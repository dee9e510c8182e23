// Critters whose prototype says `ai.wanders: true` stroll about, while somebody is on their map.
//
// Try it under `tools/run --watch`: change the radius, and save.
#include <strake/api/critters.hpp>
#include <strake/api/maps.hpp>
#include <strake/api/maps/presence.hpp>
#include <strake/module.hpp>

namespace {
using namespace strake;

constexpr int wander_radius = 5;

constexpr Property<bool> wanders{"ai.wanders", Audience::server, Storage::durable};

/// `restlessness` is how often, out of 100, an idle critter sets off when its turn comes.
void wander(Job& job, Entity critter, int restlessness) {
    if (job.random(1, 100) > restlessness) return;
    if (!critter.get(wanders) || !critter.get(critters::plan.name).is_nil()) return;
    const std::optional<Cell> here = critter.get(maps::cell);
    if (!here) return;

    const auto offset = [&] { return static_cast<int>(job.random(-wander_radius, wander_radius)); };
    // If that is a wall, the critter stays and thinks again at its next turn.
    job.call(critters::walk, critter, Cell{here->x + offset(), here->y + offset()});
}
}  // namespace

STRAKE_MODULE(ai, module) {
    module.needs(critters::api, maps::api);
    module.declare(critters::type, wanders);
    const Millis budget{module.setting("budget_ms", 250, 1, 60'000)};
    const auto restlessness = static_cast<int>(module.setting("restlessness", 70, 0, 100));
    run_within(module, maps::awake_maps,
               {.name = "ai.wander", .period = Millis{1000}, .budget = budget}, critters::type,
               [=](Job& job, Entity critter) { wander(job, critter, restlessness); });
}
