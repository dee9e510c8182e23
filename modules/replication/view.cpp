#include "view.hpp"

#include <algorithm>

#include <strake/api/critters.hpp>
#include <strake/api/maps.hpp>

#include "recipients.hpp"

namespace strake::replication {

Scopes scopes_of(Entity viewpoint) {
    const auto place = viewpoint.holder();
    if (!place) return {};
    if (place->is(critters::group)) return {place, {}};
    if (!place->is(maps::type)) return {};
    const auto above = place->holder();
    // To an observer, a location that its commit does not cover does not exist.
    return {place,
            above && above->exists() && above->is(maps::location_type) ? above : std::nullopt};
}

void add_tree(std::vector<Shown>& view, Shown root) {
    std::size_t next = view.size();
    for (view.push_back(root); next < view.size(); ++next) {
        const Entity holder = view[next].entity;
        for (const Entity held : holder.children()) {
            if (!held.exists()) continue;
            const strake_entity about = held.describe();
            const Audience audience =
                audience_within(held, Name{*about.type}, holder, Name{*about.slot}.view());
            if (audience >= root.up_to) view.push_back({held, root.up_to});
        }
    }
}

void add_scope(std::vector<Shown>& view, Entity scope, Entity viewpoint) {
    view.push_back({scope});
    const bool is_group = scope.is(critters::group);
    // An audit would take the lock of each of a location's maps just to learn its type.
    std::vector<Entity> skipped = scope.children(maps::type);
    skipped.push_back(viewpoint);
    std::ranges::sort(skipped);
    for (const Entity held : scope.children()) {
        if (std::ranges::binary_search(skipped, held) || !held.exists()) continue;
        const Name type = held.type();
        const bool is_member = is_group && type == critters::type.name;
        if (is_member || custom_audience(held, type) > Audience::server) add_tree(view, {held});
    }
}

void add_surroundings(std::vector<Shown>& view, Entity viewpoint, const std::vector<Entity>& seen) {
    const Scopes scopes = scopes_of(viewpoint);
    if (scopes.location) add_scope(view, *scopes.location, viewpoint);
    if (scopes.place) add_scope(view, *scopes.place, viewpoint);
    add_tree(view, {viewpoint, Audience::owner});
    for (const Entity other : seen) {
        if (other.exists() && !custom_audience(other, other.type())) add_tree(view, {other});
    }
}

}  // namespace strake::replication
