// What factions discover; strake/api/research.hpp has the contracts.
#include <strake/api/critters.hpp>
#include <strake/api/items.hpp>
#include <strake/api/maps/instances.hpp>
#include <strake/api/research.hpp>

#include "parts.hpp"

STRAKE_MODULE(research, module) {
    using namespace strake;
    module.offers(research::api);
    module.needs(content::api, maps::api, critters::api, items::api);
    research::provide_content_check(module);
    research::provide_ledger(module);
    research::provide_reports(module);
    research::provide_roles(module);
    research::provide_benches(module);
    research::provide_study(module);
    research::provide_writings(module);
}
