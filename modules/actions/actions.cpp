// Timed actions, and what players do with their hands: gathering, using, pushing, pulling, riding.
#include <strake/api/critters.hpp>
#include <strake/api/items.hpp>
#include <strake/api/maps/instances.hpp>

#include "parts.hpp"
#include "ties.hpp"
#include "work.hpp"

STRAKE_MODULE(actions, module) {
    using namespace strake;
    using namespace strake::actions;
    module.offers(api);
    module.needs(content::api, maps::api, critters::api, items::api);
    provide_work(module);
    provide_gathering(module);
    provide_regrowth(module);
    provide_use(module);
    provide_pushing(module);
    provide_pulling(module);
    provide_riding(module);
    provide_ties(module);
    watch_disturbances(module);
    watch_slips(module);
}
