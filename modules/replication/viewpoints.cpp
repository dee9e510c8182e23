#include "viewpoints.hpp"

#include <chrono>

#include <strake/api/players.hpp>

#include "recipients.hpp"

namespace strake::replication {
namespace {

constexpr Notice<Entity> displaced{"replication.displaced",
                                   {{"viewpoint"}, "A viewpoint may be in other scopes now"}};

/// Leaves a scope that stays the same alone, so that a transfer only reads its location.
void exchange_scope(Entity viewpoint, std::optional<Entity> old, std::optional<Entity> fresh) {
    if (old == fresh) return;
    if (old && old->exists()) old->erase(viewers, viewpoint);
    if (fresh) fresh->insert(viewers, viewpoint);
}

void list_in(Entity viewpoint, const std::optional<Scopes>& wanted) {
    const Scopes old = viewpoint.get(listed_in).value_or(Scopes{});
    const Scopes fresh = wanted.value_or(Scopes{});
    exchange_scope(viewpoint, old.place, fresh.place);
    exchange_scope(viewpoint, old.location, fresh.location);
    viewpoint.set(listed_in, wanted);
}

bool is_connected(Entity entity) {
    return entity.get(players::connection).has_value();
}

bool is_listed(Entity entity) {
    return !entity.get(listed_in.name).is_nil();
}

/// One that has lost its connection stays listed, at no cost, until it next moves.
void follow_move(Job& /*job*/, Entity viewpoint) {
    list_in(viewpoint,
            is_connected(viewpoint) ? std::optional{scopes_of(viewpoint)} : std::nullopt);
}

void note_move(Job& job, Entity entity, std::optional<Entity> /*holder*/) {
    if (is_listed(entity)) job.raise(displaced, entity);
}

void bring_up_to_date(Job& job, Entity viewpoint, std::int64_t instance, bool newly_attached) {
    if (!is_connected(viewpoint)) return;
    const Basis old = viewpoint.get(basis).value_or(Basis{});
    const Basis fresh{job.schema_version(), instance, old.attachments + (newly_attached ? 1 : 0)};
    if (fresh != old) {
        // Shared: logins do not wait for one another, and no change of the world comes between the
        // snapshot and the binding of the connection.
        job.world().describe();
        viewpoint.set(basis, fresh);
        list_in(viewpoint, scopes_of(viewpoint));
    }
    job.call(players::view_sent, viewpoint);
}

}  // namespace

void declare_viewpoints(Module& module) {
    // Tells this instance from all others in the process.
    const std::int64_t instance = std::chrono::steady_clock::now().time_since_epoch().count();
    module.declare(basis, listed_in, viewers);
    module.declare(displaced);
    module.provide(refresh, [instance](Job& job, Entity viewpoint) {
        bring_up_to_date(job, viewpoint, instance, false);
    });
    module.on(players::attached, [instance](Job& job, Entity viewpoint) {
        bring_up_to_date(job, viewpoint, instance, true);
    });
    module.on(entities::moving, note_move);
    module.on(displaced, follow_move);
    module.on(entities::finish, [](Job&, Entity entity) {
        if (is_listed(entity)) list_in(entity, std::nullopt);
    });
}

}  // namespace strake::replication
