// A step, and the triggers that it fires.
#include <algorithm>

#include "parts.hpp"
#include "placement.hpp"
#include "visibility.hpp"
#include "warps.hpp"

namespace strake::maps {
namespace {

/// What a walker meets on a cell and did not on the one before, or the reverse.
struct Crossing {
    std::vector<std::int64_t> statics;
    std::vector<Id> entities;
    std::optional<Warp> warp;
};

Crossing only_on(const Instance& instance, Id walker, Cell at, Cell other) {
    const Layout& layout = instance.layout();
    Crossing found;
    for (const Layout::Mark& mark : layout.marks(at)) {
        const Layout::Feature& feature = layout.feature_of(mark);
        if (feature.is(Layout::Role::scenery)) continue;
        if (std::ranges::count(layout.marks(other), mark.feature, &Layout::Mark::feature) != 0) {
            continue;
        }
        if (feature.is(Layout::Role::trigger)) {
            found.statics.push_back(feature.id);
        } else if (!found.warp) {
            found.warp = layout.read_warp(feature);
        }
    }
    for (const Occupant* one : instance.triggers_at(at)) {
        if (one->id != walker && instance.grid().distance(one->cell, other) > one->body.radius) {
            found.entities.push_back(one->id);
        }
    }
    return found;
}

/// False once the walker is no longer at `spot`. A trigger that an earlier one has removed, moved
/// off `cell` or disarmed does not fire.
bool fire(Job& job, Entity walker, Spot spot, const Crossing& crossing, Cell on, bool entering) {
    for (const std::int64_t item : crossing.statics) {
        if (Instance::of(job, spot.map).is_removed(item)) continue;
        job.raise(walked_static, walker, spot.map, item, entering);
        if (!stands_at(walker, spot)) return false;
    }
    for (const Id id : crossing.entities) {
        if (std::ranges::count(Instance::of(job, spot.map).triggers_at(on), id, &Occupant::id) ==
            0) {
            continue;
        }
        job.raise(walked, walker, job.entity(id), entering);
        if (!stands_at(walker, spot)) return false;
    }
    return true;
}

bool step_entity(Job& job, Entity walker, Cell to) {
    const auto [map, from] = expect_spot(walker);
    const Instance& before = Instance::of(job, map);
    if (before.grid().distance(from, to) != 1) {
        refuse("too_far", "cell ", to_text(to), " is not next to ", to_text(from));
    }
    before.targets().prefetch({from, from});
    before.watchers().prefetch(Area::around(to, before.longest_range()));
    const Occupant& one = *before.find(walker.id());
    const bool floats = one.floats();
    if (!(floats ? before.grid().contains(to) : before.ground().can_step(from, to, one.body))) {
        return false;
    }
    walker.set(cell, to);
    const Instance& after = Instance::of(job, map);
    review_step(job, after, walker, from);
    if (floats) return true;

    const Crossing left = only_on(after, walker.id(), from, to);
    const Crossing met = only_on(after, walker.id(), to, from);
    if (fire(job, walker, {map, to}, left, from, false) &&
        fire(job, walker, {map, to}, met, to, true) && met.warp) {
        take_warp(job, walker, map, *met.warp);
    }
    return true;
}

}  // namespace

void provide_steps(Module& module) {
    module.declare(trigger, ignores_warps);
    module.declare(walked);
    module.declare(walked_static);
    module.declare(warping);
    module.provide(step, step_entity);
}

}  // namespace strake::maps
