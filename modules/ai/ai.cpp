// NPCs stroll, chase, fight, flee and follow, while somebody is on their map.
#include <strake/api/maps/presence.hpp>

#include "parts.hpp"

namespace strake::ai {
namespace {

/// Most critters are plain wanderers with nothing on their minds, and pay for no more than a
/// stroll.
void visit(Job& job, Entity critter) {
    if (critter.get(activity) != Activity::none) {
        attend(job, critter);
        return;
    }
    const Behaviour kind = critter.get(behaviour);
    if (kind == Behaviour::none) return;
    if (is_watchful(kind) && finds_occupation(job, critter)) return;
    stroll(job, critter);
}

}  // namespace
}  // namespace strake::ai

STRAKE_MODULE(ai, module) {
    using namespace strake;
    module.needs(content::api, critters::api, maps::api);
    module.offers(ai::api);
    ai::provide_keys(module);
    ai::provide_attitudes(module);
    ai::provide_thinking(module);
    ai::provide_errands(module);
    ai::provide_alarm(module);
    ai::provide_orders(module);
    const Millis budget{module.setting("budget_ms", 250, 1, 60'000)};
    run_within(module, maps::awake_maps,
               {.name = "ai.visit", .period = Millis{1000}, .budget = budget}, critters::type,
               ai::visit);
}
