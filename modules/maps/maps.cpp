// The module, and its questions about terrain.
#include <strake/route.hpp>

#include "creation.hpp"
#include "placement.hpp"
#include "visibility.hpp"

namespace strake::maps {
namespace {

Info describe(Job& job, Entity map) {
    const Grid ground = grid_of(job, map);
    return {std::string{name_of(ground.geometry())}, ground.width(), ground.height(),
            ground.blocked()};
}

[[noreturn]] void refuse_closed(const Grid& ground, Cell at) {
    refuse("no_path", "cell ", to_text(at),
           ground.contains(at) ? " is closed" : " is outside the map");
}

Path path_between(const Grid& ground, Cell from, Cell to, std::size_t search_limit) {
    Route route = find_route(ground, from, to, {.search_limit = search_limit});
    switch (route.status) {
        case RouteStatus::closed_start:
            refuse_closed(ground, from);
        case RouteStatus::closed_goal:
            refuse_closed(ground, to);
        case RouteStatus::unconnected:
            refuse("no_path", "walls separate ", to_text(from), " from ", to_text(to));
        case RouteStatus::too_long:
            refuse("no_path", "no path was found within the ", search_limit,
                   " cells that the setting maps.search_limit allows");
        case RouteStatus::found:
            break;
    }
    return {route.cost, std::move(route.cells)};
}

TerrainChunk terrain_under(Job& job, Actor actor, std::optional<std::int64_t> offset) {
    const Entity map = spot_of(actor).map;
    const Grid ground = grid_of(job, map);
    const std::int32_t width = ground.width();
    const std::int32_t cells = width * ground.height();
    const std::int64_t first = offset.value_or(0);
    if (first < 0 || first >= cells) {
        refuse("bad_offset", "the offset ", first, " is not from 0 to ", cells - 1);
    }
    std::string flags;
    for (auto at = static_cast<std::int32_t>(first);
         at < cells && flags.size() < terrain_chunk_cells; ++at) {
        flags.push_back(static_cast<char>(ground.flags({at % width, at / width})));
    }
    return {map.get(grid), std::string{name_of(ground.geometry())},
            width,         ground.height(),
            first,         {std::move(flags)}};
}

void provide_terrain(Module& module) {
    const auto search_limit = static_cast<std::size_t>(
        module.setting("search_limit", default_search_limit, 1, max_grid_cells));
    module.provide(info, describe);
    module.provide(terrain, terrain_under);
    module.provide(find_path, [search_limit](Job& job, Entity map, Cell from, Cell to,
                                             const std::optional<PathOptions>&) {
        return path_between(grid_of(job, map), from, to, search_limit);
    });
}

}  // namespace
}  // namespace strake::maps

STRAKE_MODULE(maps, module) {
    using namespace strake::maps;
    module.offers(api);
    module.define(type);
    provide_terrain(module);
    provide_creation(module);
    provide_visibility(module);
    provide_placement(module);
}
