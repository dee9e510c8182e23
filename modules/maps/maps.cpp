#include "content_check.hpp"
#include "directory.hpp"
#include "lifecycle.hpp"
#include "parts.hpp"
#include "placement.hpp"
#include "presence.hpp"
#include "spawns.hpp"
#include "spectators.hpp"
#include "visibility.hpp"

STRAKE_MODULE(maps, module) {
    using namespace strake::maps;
    const auto generated = module.setting<std::vector<std::string>>("generate", {});
    module.offers(api);
    // Their boot steps run in this order.
    provide_spectators(module);
    provide_directory(module, generated);
    provide_lifecycle(module);
    provide_loading(module);
    provide_content_check(module, generated);
    provide_spawns(module);
    provide_placement(module);
    provide_steps(module);
    provide_blocking(module);
    provide_statics(module);
    provide_paths(module);
    provide_visibility(module);
    provide_presence(module);
    provide_terrain(module);
    provide_picture(module);
    Instance::declare(module);
}
