#include "content_check.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "spawns.hpp"

namespace strake::maps {
namespace {

constexpr TaskOperation<void(View)> check_content{"maps.check_content"};

/// Without `area`, whether any cell is.
bool has_open_cell(const Grid& ground, std::optional<Area> area) {
    if (!area) return ground.largest_region() != 0;
    const Area cells = area->within(Area::of(ground));
    for (std::int32_t y = cells.first.y; y <= cells.last.y; ++y) {
        for (std::int32_t x = cells.first.x; x <= cells.last.x; ++x) {
            if (ground.is_open({x, y})) return true;
        }
    }
    return false;
}

class Inspector {
public:
    Inspector(Host host, View prototypes, const std::vector<std::string>& generated) : host_(host) {
        for (const auto [name, proto] : prototypes.entries()) {
            prototypes_.emplace(names_.emplace_back(name.as_text()), proto);
            const View file = proto["values"][grid.name.view()];
            if (proto["type"] != type.name.view() || file.is_nil()) continue;
            layouts_.emplace(name.as_text(), Layout{host.resource(decode<Resource>(file))});
        }
        for (const auto [name, proto] : prototypes.entries()) {
            if (proto["type"] == location_type.name.view()) note_location(name.as_text(), proto);
        }
        for (const std::string& name : generated) {
            const auto location = locations_.find(name);
            if (location == locations_.end()) {
                generated_.push_back(name);
            } else {
                generated_.insert(generated_.end(), location->second.begin(),
                                  location->second.end());
            }
        }
    }

    void inspect() {
        for (const auto& [name, layout] : layouts_) {
            const View proto = prototype(name);
            const View written = proto["values"][spawns.name.view()];
            for (const Seed& seed : seeds_of(
                     written.is_nil() ? std::vector<Spawn>{} : decode<std::vector<Spawn>>(written),
                     layout, proto["place"].as_text())) {
                inspect_seed(layout, seed);
            }
            for (const Layout::Feature& feature : layout.features()) {
                if (feature.is(Layout::Role::warp)) inspect_warp(name, layout.read_warp(feature));
            }
        }
    }

private:
    using Names = std::vector<std::string>;

    View prototype(const std::string& name) const {
        const auto found = prototypes_.find(name);
        return found != prototypes_.end() ? found->second : View{};
    }

    void note_location(std::string_view name, View proto) {
        Names& inside = locations_[std::string{name}];
        for (const View map : proto["values"][location_maps.name.view()].items()) {
            if (!layouts_.contains(inside.emplace_back(map.as_text()))) {
                refuse("unknown_prototype", proto["place"].as_text(), ": the location '", name,
                       "' lists '", map.as_text(), "', which is no map prototype");
            }
        }
    }

    void warn(const std::string& line) {
        if (said_.insert(line).second) host_.warn(printable(line));
    }

    void inspect_proto(const Seed& seed) {
        if (!prototypes_.contains(seed.proto)) {
            warn(inert(seed, cat("there is no such prototype", did_you_mean(seed.proto, names_))));
        }
        for (const Seed& inner : seed.held) inspect_proto(inner);
    }

    void inspect_seed(const Layout& layout, const Seed& seed) {
        inspect_proto(seed);
        try {
            const std::optional<Area> area = area_of(seed);
            const bool on_a_wall =
                area && area->first == area->last && layout.grid().contains(area->first) &&
                prototype(seed.proto)["values"][on_walls.name.view()] == View{true};
            if (on_a_wall || has_open_cell(layout.grid(), area)) return;
            warn(inert(seed, "none of its cells is open"));
        } catch (const Refusal& cause) {
            warn(inert(seed, cause.what()));
        }
    }

    const Layout* find_among(const Names& maps, const std::string& wanted) const {
        const Layout* by_stem = nullptr;
        for (const std::string& name : maps) {
            const auto found = layouts_.find(name);
            if (found == layouts_.end()) continue;
            if (name == wanted) return &found->second;
            if (by_stem == nullptr && found->second.stem() == wanted) by_stem = &found->second;
        }
        return by_stem;
    }

    /// As `find_from` will, in some location that has the map.
    const Layout* target_of(const std::string& source, const std::string& wanted) const {
        if (wanted.empty() || wanted == source) return &layouts_.at(source);
        for (const auto& [name, inside] : locations_) {
            if (std::ranges::count(inside, source) == 0) continue;
            if (const Layout* sibling = find_among(inside, wanted)) return sibling;
        }
        const Layout* itself = find_among({source}, wanted);
        return itself != nullptr ? itself : find_among(generated_, wanted);
    }

    void inspect_warp(const std::string& source, const Warp& warp) {
        const std::string about =
            cat(warp.place, ": the warp to '", warp.map.empty() ? source : warp.map, "'");
        const Layout* target = target_of(source, warp.map);
        if (target == nullptr && find_among(names_, warp.map) == nullptr) {
            warn(cat(about, " is dangling: there is no such map", did_you_mean(warp.map, names_)));
        } else if (target == nullptr) {
            warn(cat(about,
                     " is dangling: that map is neither in maps.generate nor in a location "
                     "with '",
                     source, "'"));
        } else if (!warp.entrance.empty() && target->read_entrances(warp.entrance).empty()) {
            warn(cat(about, " is dangling: that map has no entrance '", warp.entrance, "'"));
        } else if (warp.entrance.empty() && warp.at && !target->grid().is_open(*warp.at)) {
            warn(cat(about, " leads to ", to_text(*warp.at),
                     ", which is closed; walkers will arrive on the nearest open cell"));
        }
    }

    Host host_;
    std::map<std::string, View> prototypes_;
    /// Of all prototypes.
    Names names_;
    std::map<std::string, Layout> layouts_;
    std::map<std::string, Names> locations_;
    Names generated_;
    /// Prototypes may share a file.
    std::set<std::string> said_;
};

}  // namespace

void provide_content_check(Module& module, const std::vector<std::string>& generated) {
    module.provide(check_content, [generated](Task& task, View prototypes) {
        Inspector{task.host(), prototypes, generated}.inspect();
    });
}

}  // namespace strake::maps
