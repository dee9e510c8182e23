#include "warps.hpp"

#include "directory.hpp"
#include "placement.hpp"

namespace strake::maps {

std::optional<Entrance> pick_entrance(Job& job, Entity map, std::string_view name) {
    const std::vector<Entrance> all = Instance::of(job, map).layout().read_entrances(name);
    if (all.empty()) return std::nullopt;
    return all[static_cast<std::size_t>(job.random(0, std::ssize(all) - 1))];
}

void take_warp(Job& job, Entity walker, Entity map, const Warp& warp) {
    if (walker.get(ignores_warps)) return;
    const std::optional<Entity> target = find_from(job, map, warp.map);
    if (!target) return;
    std::optional<Entrance> gate;
    if (!warp.entrance.empty()) {
        gate = pick_entrance(job, *target, warp.entrance);
        if (!gate) return;
    }
    Place to{*target, gate ? gate->cell : warp.at};
    try {
        to = job.raise(warping, walker, to);
        if (to.at) {
            job.call(place_near, walker, to.map, *to.at);
        } else {
            job.call(place, walker, to.map);
        }
    } catch (const Refusal& cause) {
        job.host().debug("entity ", walker.id(), " does not warp: ", cause.what());
        return;
    }
    if (gate && gate->facing && to.map == target && to.at == gate->cell && walker.exists()) {
        job.raise(turning, walker, *gate->facing);
    }
}

std::vector<std::string> dangling_warps(Job& job, Entity map) {
    const Layout layout = Instance::of(job, map).layout();
    std::vector<std::string> lines;
    for (const Layout::Feature& feature : layout.features()) {
        if (!feature.is(Layout::Role::warp)) continue;
        const Warp warp = layout.read_warp(feature);
        if (find_from(job, map, warp.map)) continue;
        lines.push_back(cat(warp.place, ": the warp to '", warp.map,
                            "' is inert until such a map is generated or joins its location"));
    }
    return lines;
}

}  // namespace strake::maps
