#include <strake/api/accounts.hpp>
#include <strake/api/critters.hpp>
#include <strake/api/items.hpp>

#include "arriving.hpp"
#include "client_calls.hpp"
#include "countdown.hpp"
#include "door.hpp"
#include "intent.hpp"
#include "leaving.hpp"
#include "listing.hpp"
#include "moderation.hpp"
#include "offline.hpp"
#include "residence.hpp"
#include "roll_call.hpp"
#include "viewpoints.hpp"

STRAKE_MODULE(players, module) {
    using namespace strake;
    using namespace strake::players;
    module.offers(api);
    module.needs(networking::api, accounts::api, content::api, maps::api, critters::api,
                 items::api);
    declare_player(module);
    const Start& start = declare_characters(module);
    provide_arriving(module, start);
    provide_viewpoints(module, start);
    provide_leaving(module, start);
    provide_residence(module);
    provide_roll_call(module);
    provide_intent(module);
    provide_client_calls(module);
    provide_listing(module);
    provide_offline(module);
    provide_moderation(module);
    provide_door(module);
    provide_countdown(module);
}
