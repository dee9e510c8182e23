// What a view holds: the rules, applied from the viewpoint downwards.
#pragma once

#include <optional>
#include <tuple>
#include <vector>

#include <strake/job.hpp>

namespace strake::replication {

/// An entity in a view, and the most private values of it that are shown: owner or public.
struct Shown {
    Entity entity{0};
    Audience up_to = Audience::public_;
    auto operator<=>(const Shown&) const = default;
};

/// The scopes that a viewpoint is in, apart from the world.
struct Scopes {
    /// Its map or group.
    std::optional<Entity> place;
    std::optional<Entity> location;
    bool operator==(const Scopes&) const = default;
    static constexpr auto fields =
        std::tuple{Field{"place", &Scopes::place}, Field{"location", &Scopes::location}};
};

/// Covers them, if the job may widen.
Scopes scopes_of(Entity viewpoint);

/// Appends `root` and what may be known of all that it holds, holders first.
void add_tree(std::vector<Shown>& view, Shown root);
/// Appends a scope and its custom entities, and of a group its members but for `viewpoint`.
void add_scope(std::vector<Shown>& view, Entity scope, Entity viewpoint);
/// Appends all of a view but the world. `seen` is what the viewpoint sees on its map.
void add_surroundings(std::vector<Shown>& view, Entity viewpoint, const std::vector<Entity>& seen);

}  // namespace strake::replication
