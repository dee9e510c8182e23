// Who is shown an entity: the rules, applied from the entity upwards.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include <strake/api/content.hpp>

namespace strake::replication {

/// Of a location, map or group: the viewpoints that have been sent it. It is under the lock of what
/// it describes, so no commit needs a recipient's lock.
inline constexpr SetProperty<Entity> viewers{.name = "replication.viewers",
                                             .loader = content::forbidden};

/// A scope is the world, a location, a map or a group. All who are in one are shown it.
bool is_scope(const Name& type);
/// Whether content has marked it as a custom entity, and for whom.
std::optional<Audience> custom_audience(Entity entity, const Name& type);
/// Who may know of an entity in a slot of `holder`, which is no scope.
Audience audience_within(Entity entity, const Name& type, Entity holder, std::string_view slot);

/// It borrows from the job. Onlookers that are no viewpoints are listed too, and get nothing.
struct Recipients {
    /// The viewpoint that is the entity or holds it, or 0.
    Id owner = 0;
    /// A set of ids.
    View onlookers{};
    bool everyone = false;

    bool includes(Id viewpoint) const {
        return everyone || viewpoint == owner || !Value::search(onlookers, viewpoint).is_nil();
    }
    /// The owner and the onlookers, each once and in order, in memory that lasts for the job.
    std::span<Id> list(const Job& job) const;
};

Recipients recipients_of(const Job& job, Entity entity);
/// As if it were in that slot of that holder, which must exist.
Recipients recipients_at(const Job& job, Entity entity, Entity holder, std::string_view slot);

}  // namespace strake::replication
