// Lobby, vote, play and result; strake/api/rounds.hpp has the contracts.
#include <strake/api/critters.hpp>
#include <strake/api/items.hpp>
#include <strake/api/maps/instances.hpp>

#include "parts.hpp"

STRAKE_MODULE(rounds, module) {
    using namespace strake;
    module.offers(rounds::api);
    module.needs(content::api, maps::api, critters::api, items::api);
    auto& settings = module.keep<rounds::Settings>();
    const auto mode = module.setting<std::optional<std::string>>("mode", std::nullopt);
    settings.mode = mode.value_or("");
    settings.is_mode_given = mode.has_value();
    settings.period = Millis{module.setting("period_ms", 250, 10, 60'000)};
    rounds::provide_content_check(module, settings);
    rounds::provide_match(module);
    rounds::provide_roster(module, settings);
    rounds::provide_stays(module, settings);
    rounds::provide_judge(module, settings);
    rounds::provide_phases(module, settings);
    rounds::provide_guards(module, settings);
    rounds::provide_start(module, settings);
}
