// The world as an operator sees it: operations that take names and span maps, critters, items and
// players. It keeps no state.
#include <strake/api/critters.hpp>
#include <strake/api/items.hpp>
#include <strake/api/players.hpp>

#include "parts.hpp"
#include "targets.hpp"

STRAKE_MODULE(world, module) {
    using namespace strake;
    module.needs(content::api, maps::api, critters::api, items::api);
    // So that they can be read on a server without players.
    module.declare(critters::type, players::is_player, players::account);
    world::provide_finding(module);
    world::provide_inspecting(module);
    world::provide_drawing(module);
    world::provide_changing(module);
}
