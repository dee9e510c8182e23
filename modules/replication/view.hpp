// What a player's view holds, and how an entity in it is written.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <strake/api/networking.hpp>

namespace strake::replication {

/// An entity in a view, and the most private values of it that are shown: owner or public.
struct Shown {
    Id entity = 0;
    Audience up_to = Audience::public_;
    auto operator<=>(const Shown&) const = default;
};

/// Set if the entity is the character of a player who is online.
std::optional<networking::Connection> connection_of(Entity entity);
/// The map that holds it directly.
std::optional<Entity> map_of(Entity entity);
/// The players whose characters are the entity or hold it, however deeply.
std::vector<Id> owners_of(const Job& job, Id id);
/// The entity and all that it holds, holders first.
std::vector<Entity> subtree(Entity root);

/// The player's map, its character with all that this holds, and `seen`.
std::vector<Shown> view_of(Entity player, const std::vector<Entity>& seen);
/// Appends an `enter` message.
void write_whole(std::string& out, Entity entity, Audience up_to);

}  // namespace strake::replication
