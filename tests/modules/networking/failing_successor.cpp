// A version of `networking` that passes every check and then fails to start.
#include <strake/api/networking.hpp>
#include <strake/module.hpp>

STRAKE_MODULE(networking, module) {
    using namespace strake;
    for (const char* key : {"flush_ms", "idle_seconds", "message_burst"}) module.setting(key, 0);
    module.offers(networking::api);
    module.declare(networking::outbound);
    module.declare(networking::closed);
    module.declare(networking::round_trip_changed);
    module.on_start([](Task&, View) { refuse("broken", "this version cannot start"); });
}
