// Asking for static items and entrances, and removing the former.
#include <algorithm>

#include "parts.hpp"
#include "visibility.hpp"
#include "warps.hpp"

namespace strake::maps {
namespace {

const Layout::Feature& static_named(const Instance& instance, Entity map, std::int64_t item) {
    const Layout::Feature* feature = instance.layout().find_static(item);
    if (feature == nullptr) {
        refuse("unknown_static", "map ", map.id(), " has no static item ", item,
               item > 0 ? "; their ids are negative" : "");
    }
    return *feature;
}

Static one_static(Job& job, Entity map, std::int64_t item) {
    const Instance& instance = Instance::of(job, map);
    const Layout::Feature& feature = static_named(instance, map, item);
    if (instance.is_removed(item)) {
        refuse("unknown_static", "static item ", item, " was removed from map ", map.id());
    }
    return instance.layout().read_static(feature);
}

/// In file order.
std::vector<const Layout::Feature*> features_near(const Layout& layout, Cell at,
                                                  std::int32_t radius) {
    std::vector<const Layout::Feature*> found;
    const Area area = Area::around(at, radius).within(Area::of(layout.grid()));
    for (std::int32_t y = area.first.y; y <= area.last.y && !area.empty(); ++y) {
        for (const Layout::Mark& mark : layout.marks({area.first.x, y}, {area.last.x, y})) {
            if (layout.grid().distance(at, layout.cell_of(mark)) > radius) continue;
            found.push_back(&layout.feature_of(mark));
        }
    }
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
    return found;
}

std::vector<Static> some_statics(Job& job, Entity map, std::optional<Cell> at,
                                 std::optional<std::int32_t> radius,
                                 std::optional<std::string_view> proto) {
    if (radius && *radius < 0) refuse("bad_radius", "a radius cannot be negative");
    if (radius && !at) refuse("bad_radius", "a radius needs 'at'");
    const Instance& instance = Instance::of(job, map);
    std::vector<Static> found;
    const std::int32_t reach = at ? radius.value_or(0) : INT32_MAX;
    for (const auto* feature : features_near(instance.layout(), at.value_or(Cell{}), reach)) {
        if (feature->is(Layout::Role::warp) || instance.is_removed(feature->id)) continue;
        Static one = instance.layout().read_static(*feature);
        if (!proto || one.proto == *proto) found.push_back(std::move(one));
    }
    return found;
}

bool take_out(Job& job, Entity map, std::int64_t item) {
    Instance& instance = Instance::of(job, map);
    const Static gone = instance.layout().read_static(static_named(instance, map, item));
    if (instance.is_removed(item)) return false;
    instance.remove_static(map, item);
    if ((gone.flags & closed_to_sight) == 0) return true;
    std::int64_t extent = 0;
    for (const Cell at : gone.cells) {
        extent = std::max(extent, instance.grid().distance(gone.cells.front(), at));
    }
    look_again(job, map, gone.cells.front(), static_cast<std::int32_t>(extent));
    return true;
}

Cell entrance_cell(Job& job, Entity map, std::string_view name) {
    const std::optional<Entrance> found = pick_entrance(job, map, name);
    if (!found) refuse("unknown_entrance", "map ", map.id(), " has no entrance '", name, "'");
    return found->cell;
}

}  // namespace

void provide_statics(Module& module) {
    module.declare(type, removed);
    module.provide(get_static, one_static);
    module.provide(statics, some_statics);
    module.provide(remove_static, take_out);
    module.provide(entrance, entrance_cell);
}

}  // namespace strake::maps
