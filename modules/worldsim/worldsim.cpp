// The slow loop. Time, relations and memories are worked out from game time when they are asked
// for; travellers and stories each have one timer, which is set anew from their state at a start.
#include <strake/api/critters.hpp>
#include <strake/api/items.hpp>
#include <strake/api/maps.hpp>

#include "parts.hpp"

STRAKE_MODULE(worldsim, module) {
    using namespace strake;
    using namespace strake::worldsim;
    module.offers(api);
    module.needs(content::api, maps::api, critters::api, items::api);
    content::check_with(module, "worldsim", check_content);
    provide_calendar(module);
    provide_factions(module);
    provide_facts(module);
    provide_minds(module);
    provide_witnesses(module);
    provide_travel(module);
    provide_director(module);
}
