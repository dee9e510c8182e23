// Puts a spectator on each map as it is loaded on demand.
#include <strake/api/maps.hpp>
#include <strake/api/storage.hpp>
#include <strake/module.hpp>

STRAKE_MODULE(usher, module) {
    using namespace strake;
    module.needs(maps::api);
    module.on(storage::loaded, [](Job& job, Entity map, std::optional<Id> /*former_holder*/) {
        job.call(maps::spectate, map);
    });
}
